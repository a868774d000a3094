//! `slidesaw` with no command, which opens the window.

use super::arguments::WindowArguments;
use super::{Failure, Status};

#[cfg(feature = "gui")]
pub(super) fn open(arguments: WindowArguments) -> Result<Status, Failure> {
    let WindowArguments { picture, start, jigsaw, cut, together, relay } = arguments;
    let relay = relay.map(|text| {
        crate::together::RelayAddress::parse(&text)
            .ok_or(Failure::Usage("--relay takes an address such as https://relay.example.org"))
    });
    if together && jigsaw.is_none() && (picture.is_some() || start.is_given()) {
        return Err(Failure::Usage(
            "--together is for a jigsaw, so give --jigsaw the number of pieces",
        ));
    }
    let is_link =
        |text: &&str| crate::link::is_link(text) && !crate::platform::files::exists(text.as_ref());
    let link = picture.as_deref().and_then(|path| path.to_str()).filter(is_link).map(String::from);
    if link.is_some() && (start.is_given() || jigsaw.is_some()) {
        return Err(Failure::Usage("a link says all that is to be opened, so it takes no options"));
    }
    let launch = crate::app::Launch {
        picture: picture.filter(|_| link.is_none()),
        link,
        board: start.board()?,
        size: start.size,
        seed: start.seed,
        jigsaw,
        cut: cut.unwrap_or_default(),
        together,
        relay: relay.transpose()?,
    };
    crate::app::run(launch).map_err(|error| Failure::Window(error.to_string()))?;
    Ok(Status::Done)
}

#[cfg(not(feature = "gui"))]
pub(super) fn open(_: WindowArguments) -> Result<Status, Failure> {
    Err(Failure::Window("this build has no window; `slidesaw play` plays in the terminal".into()))
}
