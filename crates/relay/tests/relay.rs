//! A real relay on loopback, and clients that use it well and badly.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

use slidesaw_relay::limits::{GUESTS, MESSAGE_BYTES};
use slidesaw_relay::{
    Challenge, ConnectionId, FromRelay, Pass, Proof, Refusal, Relay, TableId, ToRelay,
};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

/// It only keeps a broken build from hanging.
const PATIENCE: Duration = Duration::from_secs(60);

struct Client(WebSocket<TcpStream>);

fn relay(page: Option<&str>) -> (Relay, SocketAddr) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    (Relay::start(listener, page.map(Vec::from)).unwrap(), address)
}

fn pass(number: u8) -> Pass {
    Pass::new(&[number; 32])
}

impl Client {
    fn knock(
        at: SocketAddr,
        table: TableId,
        prove: impl FnOnce(&Challenge) -> Proof,
    ) -> Result<Self, Refusal> {
        let stream = TcpStream::connect(at).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let socket = tungstenite::client(format!("ws://{at}/table/{table}"), stream).unwrap().0;
        let mut client = Self(socket);
        let first = client.next().unwrap();
        let Some(FromRelay::Challenge(_, challenge)) = FromRelay::read(&first) else { panic!() };
        client.send(&ToRelay::Proof(prove(&challenge)));
        match FromRelay::read(&client.next().unwrap()).unwrap() {
            FromRelay::Refused(why) => Err(why),
            frame => Ok(client).inspect(|_| assert_eq!(frame, FromRelay::Admitted)),
        }
    }

    /// Table `number` has the passes `number` and `number + 1`.
    fn host(at: SocketAddr, number: u8) -> Self {
        let (own, guests) = (pass(number), pass(number + 1));
        Self::knock(at, own.table(), |it| own.prove_as_host(it, &guests)).unwrap()
    }

    fn guest(at: SocketAddr, number: u8) -> Result<Self, Refusal> {
        Self::knock(at, pass(number).table(), |it| pass(number + 1).prove_as_guest(it))
    }

    fn send(&mut self, frame: &ToRelay) {
        self.0.send(frame.to_bytes().into()).unwrap();
    }

    fn say(&mut self, to: Option<ConnectionId>, message: &[u8]) {
        self.send(&ToRelay::Message(to, message));
    }

    /// `None` once the relay has ended the connection.
    fn next(&mut self) -> Option<Vec<u8>> {
        loop {
            match self.0.read() {
                Ok(Message::Binary(frame)) if !frame.is_empty() => return Some(frame.into()),
                Ok(_) => {}
                Err(tungstenite::Error::Io(it)) if it.kind() == std::io::ErrorKind::WouldBlock => {
                    panic!("the relay is silent")
                }
                Err(_) => return None,
            }
        }
    }

    fn hear(&mut self) -> (Option<ConnectionId>, Vec<u8>) {
        match FromRelay::read(&self.next().unwrap()).unwrap() {
            FromRelay::Message(from, message) => (from, message.into()),
            other => panic!("{other:?}"),
        }
    }

    fn seat_at(&mut self, host: &mut Self) -> ConnectionId {
        self.say(None, b"hello");
        host.hear().0.unwrap()
    }
}

fn fetch(at: SocketAddr, request: &str) -> String {
    let mut stream = TcpStream::connect(at).unwrap();
    write!(stream, "{request} HTTP/1.1\r\nhost: x\r\n\r\n").unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn it_hands_out_the_page_and_nothing_else() {
    let (served, at) = relay(Some("<p>the page"));
    assert!(fetch(at, "GET /?from=chat").ends_with("<p>the page"));
    let table = format!("GET /table/{}", pass(0).table());
    for request in ["GET /Cargo.toml", "GET /../Cargo.toml", "POST /", "GET /table/", &table] {
        assert!(fetch(at, request).starts_with("HTTP/1.1 404"), "{request}");
    }
    served.stop();
    assert!(TcpStream::connect(at).is_err());
    let (_relay, at) = relay(None);
    assert!(fetch(at, "GET /").contains("paste it into Slidesaw"));
}

#[test]
fn messages_go_between_a_host_and_its_own_guests_only() {
    let (_relay, at) = relay(None);
    let [mut host, mut other_host] = [0, 2].map(|number| Client::host(at, number));
    let [mut first, mut second, mut other] = [0, 0, 2].map(|it| Client::guest(at, it).unwrap());
    let seats = [first.seat_at(&mut host), second.seat_at(&mut host)];
    other_host.say(Some(seats[0]), b"from another table");
    other_host.send(&ToRelay::Dismiss(seats[0]));
    other_host.say(None, b"theirs");
    assert_eq!(other.hear().1, b"theirs");
    first.say(Some(seats[1]), b"past the host");
    assert_eq!(host.hear(), (Some(seats[0]), b"past the host".into()));
    host.say(Some(seats[0]), b"one");
    host.say(None, b"all");
    assert_eq!([first.hear().1, first.hear().1, second.hear().1], [b"one", b"all", b"all"]);

    host.say(Some(seats[1]), b"goodbye");
    host.send(&ToRelay::Dismiss(seats[1]));
    assert_eq!((second.hear().1, second.next()), (b"goodbye".into(), None));
    assert_eq!(host.next(), Some(FromRelay::Left(seats[1]).to_bytes()));
    drop(host);
    assert_eq!(first.next(), None);
    assert_eq!(Client::guest(at, 0).err(), Some(Refusal::NoTable));
}

#[test]
fn the_tables_name_alone_admits_nobody_and_a_guest_cannot_host() {
    let (_relay, at) = relay(None);
    let (mut host, table) = (Client::host(at, 0), pass(0).table());
    let refusal = |prove: &dyn Fn(&Challenge) -> Proof| Client::knock(at, table, prove).err();
    assert_eq!(refusal(&|it| pass(9).prove_as_guest(it)), Some(Refusal::WrongKey));
    assert_eq!(refusal(&|it| pass(1).prove_as_host(it, &pass(1))), Some(Refusal::WrongKey));
    // These were overheard on other connections.
    assert_eq!(refusal(&|_| pass(1).prove_as_guest(&[0; 16])), Some(Refusal::WrongKey));
    assert_eq!(refusal(&|_| pass(0).prove_as_host(&[0; 16], &pass(1))), Some(Refusal::WrongKey));
    Client::guest(at, 0).unwrap().seat_at(&mut host);
}

#[test]
fn a_host_that_comes_back_takes_the_place_of_its_dead_connection() {
    let (_relay, at) = relay(None);
    let mut earlier = Client::host(at, 0);
    let mut host = Client::host(at, 0);
    assert_eq!(earlier.next(), Some(FromRelay::Refused(Refusal::Replaced).to_bytes()));
    assert_eq!(earlier.next(), None);
    Client::guest(at, 0).unwrap().seat_at(&mut host);
}

#[test]
fn a_table_and_a_message_have_their_limits() {
    let (_relay, at) = relay(None);
    let mut host = Client::host(at, 0);
    let mut guests: Vec<_> = (0..GUESTS).map(|_| Client::guest(at, 0).unwrap()).collect();
    assert_eq!(Client::guest(at, 0).err(), Some(Refusal::Full));
    guests[0].say(None, &[7; MESSAGE_BYTES]);
    let (seat, longest) = host.hear();
    assert_eq!(longest.len(), MESSAGE_BYTES);
    guests[0].say(None, &[7; MESSAGE_BYTES + 1]);
    assert_eq!(host.next(), Some(FromRelay::Left(seat.unwrap()).to_bytes()));
    assert!(Client::guest(at, 0).is_ok());
}

#[test]
fn a_guest_that_reads_nothing_is_dropped_and_the_others_get_all() {
    let (_relay, at) = relay(None);
    let mut host = Client::host(at, 0);
    let [mut deaf, mut keen] = [0, 0].map(|it| Client::guest(at, it).unwrap());
    let seat = deaf.seat_at(&mut host);
    for number in 0..1500 {
        host.say(None, &[number as u8; MESSAGE_BYTES]);
        assert_eq!(keen.hear().1[0], number as u8);
    }
    assert_eq!(host.next(), Some(FromRelay::Left(seat).to_bytes()));
}

#[test]
fn a_flood_waits_behind_what_others_say_later() {
    const FLOOD: usize = 3000;
    let (_relay, at) = relay(None);
    let mut host = Client::host(at, 0);
    let [mut loud, mut quiet] = [0, 0].map(|it| Client::guest(at, it).unwrap());
    (0..FLOOD).for_each(|_| loud.say(None, b"!"));
    quiet.say(None, b"word");
    let before = std::iter::repeat_with(|| host.hear().1).position(|it| it == b"word");
    assert!(before < Some(FLOOD / 2), "{before:?}");
}
