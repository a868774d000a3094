//! The picture that lies on the jigsaw's table, as a box's lid would.

use slidesaw::app::{Launch, ui};
use slint::platform::{PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, LogicalSize};
use tempfile::tempdir;

use crate::jigsaw::{cut, place_of};
use crate::player::{Player, photo};
use crate::table::{scroll, spacing};

#[test]
fn the_box_picture_is_resized_zoomed_magnified_and_hidden_by_a_mystery() {
    let folder = tempdir().unwrap();
    let player = Player::open(
        folder.path(),
        Launch { picture: Some(photo(folder.path(), "a.png")), ..cut(12) },
    );
    let card = player.ui::<ui::BoxPicture>();
    let reds = || {
        let bitmap = card.get_image().to_rgb8().unwrap();
        [0, bitmap.width() - 1].map(|x| bitmap.as_slice()[x as usize].r)
    };
    let first = card.get_place();
    assert!((first.width / first.height - 1.5).abs() < 0.02 && reds()[1] - reds()[0] > 230);

    let table = player.find("Jigsaw table").unwrap().absolute_position();
    let grip = LogicalPosition::new(first.x + 2.0, table.y + first.y + first.height - 2.0);
    player.drag(
        grip,
        LogicalPosition::new(grip.x - 90.0, grip.y + 60.0),
        PointerEventButton::Left,
        30,
    );
    assert!((card.get_place().width - first.width - 90.0).abs() < 2.0);

    let middle = player.middle_of("Box picture");
    player.send(WindowEvent::PointerMoved { position: middle });
    scroll(&player, middle, 240.0);
    let zoomed = reds();
    assert!(
        zoomed[1] - zoomed[0] < 120
            && card.get_magnified().size().width > 2 * card.get_image().size().width
    );
    player.drag(
        middle,
        LogicalPosition::new(middle.x - 80.0, middle.y),
        PointerEventButton::Left,
        30,
    );
    player.settle();
    assert!(reds()[0] > zoomed[0]);

    player.command("preferences");
    player.ui::<ui::Preferences>().invoke_set_mystery(true);
    assert!(player.find("Box picture").is_none() && player.find("Ghost Image").is_none());
}

#[test]
fn no_piece_is_laid_under_the_box_picture_and_undo_gives_back_the_view() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(48));
    let covered = || {
        player.settle();
        let ui::Band { x, y, width, height, .. } = player.ui::<ui::BoxPicture>().get_place();
        player
            .session
            .pieces()
            .iter()
            .filter(|at| (x..x + width).contains(&at[0]) && (y..y + height).contains(&at[1]))
            .count()
    };
    assert_eq!(covered(), 0);
    let table = player.find("Jigsaw table").unwrap().size();
    let farthest =
        |axis: usize| player.session.pieces().iter().map(|at| at[axis]).fold(0.0, f32::max);
    assert!(
        farthest(0) > 0.88 * table.width && farthest(1) > 0.88 * table.height,
        "the deal has all the table"
    );
    player.drag(
        place_of(&player, 0),
        player.middle_of("Box picture"),
        PointerEventButton::Left,
        30,
    );
    assert_eq!(covered(), 0);
    let before = spacing(&player);
    player.run(ui::Command::SortByShape);
    assert_eq!(covered(), 0);
    player.control("z");
    player.settle();
    assert!(spacing(&player) > 0.88 * before);
    for (width, height) in [(1700.0, 900.0), (640.0, 480.0)] {
        player.session.window().window().set_size(LogicalSize::new(width, height));
        assert_eq!(covered(), 0, "at {width}×{height}");
    }
}
