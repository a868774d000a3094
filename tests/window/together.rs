//! Windows at one table, through real relays on loopback.

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use slidesaw::app::{Bot, Launch, RelayAddress, ui};
use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{LogicalPosition, Model};
use tempfile::tempdir;
use ui::Popup;

use crate::jigsaw::{cut, place_of};
use crate::player::{Player, photo};

/// `slidesaw relay`, which is killed when this is dropped.
struct RelayProcess(Child, String);

impl RelayProcess {
    fn start(listen: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_slidesaw"));
        let mut child = command
            .args(["relay", "--listen", listen])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self(child, address)
    }
}

impl Drop for RelayProcess {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn until(players: &[&Player], is_done: impl Fn() -> bool) {
    players[0].wait_until(|| {
        players[1..].iter().for_each(|player| player.tick(1));
        is_done()
    });
}

/// Also leaves the dialog open.
fn invitation(host: &Player) -> String {
    host.command("play together");
    host.wait_until(|| !host.ui::<ui::Together>().get_link().is_empty());
    host.click("Copy Link");
    host.session.copied()
}

fn open_table(host: &Player) -> String {
    let link = invitation(host);
    host.press(Key::Escape);
    link
}

fn following(link: &str) -> Launch {
    Launch { link: Some(link.into()), ..Launch::default() }
}

fn is_seated(guest: &Player) -> bool {
    let table = guest.ui::<ui::Together>();
    table.get_is_on() && table.get_wait().is_empty()
}

fn join(host: &Player, folder: &Path, link: &str, name: &str) -> Player {
    let guest = Player::open(folder, following(link));
    assert!(guest.sees("You are invited to a jigsaw at 127.0.0.1:"));
    guest.answer(name);
    until(&[host, &guest], || is_seated(&guest));
    guest.settle();
    guest
}

/// Lays a piece of a 4×3 grid to the right of the one before, or else below the one above.
fn attach(player: &Player, piece: usize) {
    let side = player.session.piece_pixels();
    let (to, [right, down]) = if piece.is_multiple_of(4) {
        (piece - 4, [0.0, side[1]])
    } else {
        (piece - 1, [side[0], 0.0])
    };
    let anchor = place_of(player, to);
    player.drag(
        place_of(player, piece),
        LogicalPosition::new(anchor.x + right, anchor.y + down),
        PointerEventButton::Left,
        30,
    );
}

fn percent(player: &Player) -> i32 {
    player.ui::<ui::Jigsaw>().get_percent()
}

/// Where the group that grows from it hides no other piece.
fn move_first_piece_to_the_board(player: &Player) {
    let (middle, [width, height]) =
        (player.middle_of("Jigsaw table"), player.session.piece_pixels());
    let to = LogicalPosition::new(middle.x - 1.5 * width, middle.y - height);
    player.drag(place_of(player, 0), to, PointerEventButton::Left, 30);
}

fn host_without_box(folder: &Path, launch: Launch) -> Player {
    let host = Player::open(folder, launch);
    host.run(ui::Command::ShowPicture);
    host.settle();
    move_first_piece_to_the_board(&host);
    host
}

#[test]
fn two_windows_finish_a_photo_jigsaw_and_each_keeps_it() {
    let (here, there) = (tempdir().unwrap(), tempdir().unwrap());
    let picture = Some(photo(here.path(), "holiday.png"));
    let host = host_without_box(here.path(), Launch { picture, ..cut(12) });
    let link = invitation(&host);
    assert!(
        host.find("QR code of the link").is_some()
            && host.sees("Put slidesaw.html beside the program")
    );
    host.press(Key::Escape);
    let guest = join(&host, there.path(), &link, "Ben <b>");
    guest.run(ui::Command::ShowPicture);
    guest.settle();
    assert_eq!(guest.picture_name(), "Shared Jigsaw");
    let both = [&host, &guest];

    let (from, button) = (place_of(&guest, 7), PointerEventButton::Left);
    guest.send(WindowEvent::PointerMoved { position: from });
    guest.send(WindowEvent::PointerPressed { position: from, button });
    guest.send(WindowEvent::PointerMoved { position: LogicalPosition::new(from.x + 9.0, from.y) });
    until(&both, || {
        host.sees("Ben <b>") && host.ui::<ui::Jigsaw>().get_pointers().row_count() == 1
    });
    let held = place_of(&host, 7);
    host.drag(held, LogicalPosition::new(held.x + 50.0, held.y), button, 30);
    assert_eq!(place_of(&host, 7), held);
    guest.send(WindowEvent::PointerReleased {
        position: LogicalPosition::new(from.x + 9.0, from.y),
        button,
    });
    until(&both, || place_of(&host, 7) != held);
    guest.press(Key::F5);
    assert!(guest.sees("Only the host can do that."));

    for piece in 1..12 {
        attach(both[usize::from(piece > 3)], piece);
        until(&both, || both.iter().all(|it| percent(it) as usize == 100 * piece / 11));
    }
    until(&both, || both.iter().all(|it| it.dialog() == Popup::Win));
    for player in both {
        assert!(
            player.sees("Ben <b> fitted 8 pieces\nHost fitted 3 pieces")
                && !player.sees("New record")
        );
        player.open_shelf();
        assert!(player.cards()[0].contains("Jigsaw, 12 pieces, 100%"));
    }
}

#[test]
fn a_guest_comes_back_by_itself_and_the_same_link_works_another_day() {
    let (here, there) = (tempdir().unwrap(), tempdir().unwrap());
    let host = host_without_box(here.path(), cut(12));
    let link = open_table(&host);
    let guest = join(&host, there.path(), &link, "Ben");
    drop(host);
    guest.wait_until(|| guest.sees("Waiting for the host"));
    let address = link.split('/').nth(2).unwrap();
    guest.wait_until(|| TcpStream::connect(address).is_err());
    drop(guest);

    let host = Player::open(here.path(), Launch::default());
    assert!(TcpStream::connect(address).is_err());
    host.settle();
    attach(&host, 1);
    let guest = Player::open(there.path(), Launch::default());
    assert_eq!(open_table(&host), link);
    until(&[&host, &guest], || percent(&guest) == 9);
    guest.control("n");
    guest.wait();
    guest.session.follow(&link);
    until(&[&host, &guest], || is_seated(&guest) && percent(&guest) == 9);
    invitation(&host);
    assert_eq!(host.ui::<ui::Together>().get_players().row_count(), 2);
}

#[test]
fn a_guest_whose_host_has_gone_goes_on_alone_or_hosts() {
    let folders = [(); 3].map(|()| tempdir().unwrap());
    let host = host_without_box(folders[0].path(), cut(12));
    attach(&host, 1);
    let link = open_table(&host);
    let [ben, cy] = [1, 2].map(|index| join(&host, folders[index].path(), &link, "Guest"));
    drop(host);
    until(&[&ben, &cy], || !is_seated(&ben) && !is_seated(&cy));
    cy.run(ui::Command::ShowPicture);
    attach(&cy, 2);
    assert_eq!(percent(&cy), 9);
    cy.click("Go On Alone");
    cy.run(ui::Command::Fit);
    cy.settle();
    attach(&cy, 2);
    assert_eq!(percent(&cy), 18);

    ben.click("Players");
    ben.click("Host It Myself");
    ben.press(Key::Escape);
    let next = open_table(&ben);
    assert_ne!(next, link);
    cy.session.follow(&next);
    cy.wait_for(Popup::Prompt);
    cy.answer("");
    until(&[&ben, &cy], || is_seated(&cy) && percent(&cy) == 9);
    cy.open_shelf();
    assert_eq!(cy.cards().len(), 2);
}

#[test]
fn removing_a_guest_ends_the_link_for_them_and_not_for_the_others() {
    let folders = [(); 4].map(|()| tempdir().unwrap());
    let host = host_without_box(folders[0].path(), cut(12));
    let link = open_table(&host);
    let [ben, cy] = [(1, "Ben"), (2, "Cy")]
        .map(|(index, name)| join(&host, folders[index].path(), &link, name));
    host.click("Players");
    host.click("Remove");
    host.press(Key::Escape);
    attach(&host, 1);
    until(&[&host, &ben, &cy], || cy.sees("The host has removed you") && percent(&ben) == 9);
    cy.answer("");
    cy.session.follow(&link);
    cy.wait_for(Popup::Prompt);
    cy.answer("");
    until(&[&host, &cy], || cy.sees("The table is not open"));
    assert_eq!(percent(&cy), 0);

    let next = open_table(&host);
    let (start, key) = next.split_at(next.len() - 22);
    let wrong = format!("{start}{}{}", if key.starts_with('A') { 'B' } else { 'A' }, &key[1..]);
    let stranger = Player::open(folders[3].path(), following(&wrong));
    stranger.answer("Eve");
    until(&[&host, &stranger], || stranger.sees("This link does not open the table"));
    stranger.answer("");
    stranger.session.follow(&next[..next.len() - 3]);
    stranger.wait();
    assert!(stranger.sees("This invitation is incomplete"));
}

/// Polls the bots too.
fn until_with(host: &Player, bots: &RefCell<Vec<Bot>>, is_done: impl Fn(&[Bot]) -> bool) {
    host.wait_until(|| {
        bots.borrow_mut().iter_mut().for_each(Bot::poll);
        is_done(&bots.borrow())
    });
}

#[test]
fn killing_the_relay_again_and_again_loses_no_join() {
    let folder = tempdir().unwrap();
    let mut relay = RelayProcess::start("127.0.0.1:0");
    let host = Player::open(folder.path(), cut(48));
    host.command("preferences");
    host.ui::<ui::Preferences>().invoke_set_relay(relay.1.as_str().into());
    host.press(Key::Escape);
    let link = open_table(&host);
    assert!(link.starts_with(&relay.1));
    let bots = RefCell::new(["A", "B", "C"].map(|name| Bot::new(&link, name).unwrap()).into());
    for round in 0..6 {
        until_with(&host, &bots, |bots| {
            bots.iter().all(|bot| bot.is_seated() && bot.joins() >= 3 * round)
        });
        let bot = &mut bots.borrow_mut()[round % 3];
        (0..3).for_each(|_| bot.join_a_piece());
        // The moves are unsent, on their way, or made.
        for _ in 0..round {
            bot.poll();
            host.tick(5);
        }
        let listen = relay.1.replace("http://", "");
        drop(relay);
        relay = RelayProcess::start(&listen);
    }
    until_with(&host, &bots, |bots| {
        percent(&host) >= 100 * 18 / 47 && bots.iter().all(|bot| bot.joins() >= 18)
    });
}

#[test]
#[ignore = "it needs .ci/relays"]
fn tables_work_through_two_relays_behind_real_nginx() {
    let relay = RelayAddress::parse(&std::env::var("SLIDESAW_TEST_RELAY").unwrap());
    // All would land on one relay once in 32,768 runs.
    for _ in 0..16 {
        let folder = tempdir().unwrap();
        let host = Player::open(folder.path(), Launch { relay: relay.clone(), ..cut(12) });
        let link = open_table(&host);
        assert!(link.starts_with("https://"));
        let bots = RefCell::new(["A", "B"].map(|name| Bot::new(&link, name).unwrap()).into());
        until_with(&host, &bots, |bots| bots.iter().all(Bot::is_seated));
        bots.borrow_mut()[0].join_a_piece();
        until_with(&host, &bots, |bots| bots[1].joins() == 1 && percent(&host) == 9);
    }
}
