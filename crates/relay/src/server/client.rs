//! One WebSocket, from its challenge to its end.

use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;

use super::Room;
use super::queue::{Inbox, Waiting};
use super::rate::Rate;
use super::tables::{Member, Tables};
use crate::limits::{BEAT, MESSAGE_BYTES, SILENCE};
use crate::{FromRelay, TableId, ToRelay, VERSION};

type Socket = WebSocketStream<TokioIo<Upgraded>>;
type Sink = SplitSink<Socket, Message>;
type Stream = SplitStream<Socket>;

pub(super) async fn serve(
    socket: Socket,
    table: TableId,
    mut room: Room,
    tables: &Tables,
) -> Option<()> {
    let (mut sink, mut stream) = socket.split();
    let challenge = rand::random();
    send(&mut sink, FromRelay::Challenge(VERSION, challenge).to_bytes().into()).await?;
    let answer = next(&mut stream).await?.into_data();
    let ToRelay::Proof(proof) = ToRelay::read(&answer)? else { return None };
    match tables.admit(table, &challenge, &proof) {
        Ok((member, Inbox { frames, stalled })) => {
            // Anyone can make up a table, so a host still counts against its address.
            room.stranger.take_if(|_| !member.is_host);
            tokio::select! {
                _ = write(&mut sink, frames) => {}
                _ = read(&mut stream, member) => return None,
                _ = stalled.notified() => return None,
            }
        }
        Err(refusal) => send(&mut sink, FromRelay::Refused(refusal).to_bytes().into()).await?,
    }
    send(&mut sink, Message::Close(None)).await?;
    // A socket that is closed with something unread may lose what it has yet to send.
    timeout(BEAT, async { while next(&mut stream).await.is_some() {} }).await.ok()
}

async fn write(sink: &mut Sink, mut frames: UnboundedReceiver<Waiting>) -> Option<()> {
    let mut beats = interval_at(Instant::now() + BEAT, BEAT);
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            waiting = frames.recv() => {
                let waiting = waiting?;
                send(sink, Message::Binary(waiting.frame.clone())).await?;
            }
            // A browser answers a ping by itself, but does not tell its page.
            _ = beats.tick() => {
                send(sink, Message::Ping(Default::default())).await?;
                send(sink, Message::Binary(Default::default())).await?;
            }
        }
    }
}

async fn read(stream: &mut Stream, member: Member<'_>) -> Option<()> {
    let mut rate = if member.is_host { Rate::of_host() } else { Rate::of_guest() };
    loop {
        let message = next(stream).await?;
        rate.pay(message.len()).await;
        let frame = match message {
            Message::Binary(frame) => frame,
            Message::Ping(_) | Message::Pong(_) => continue,
            Message::Text(_) | Message::Close(_) | Message::Frame(_) => return None,
        };
        match (ToRelay::read(&frame)?, member.is_host) {
            (ToRelay::Message(_, message), _) if message.len() > MESSAGE_BYTES => return None,
            (ToRelay::Message(to, message), true) => member.tell_guests(to, message),
            (ToRelay::Message(_, message), false) => member.tell_host(message).await?,
            (ToRelay::Dismiss(guest), true) => member.dismiss(guest),
            (ToRelay::Dismiss(_) | ToRelay::Proof(_), _) => return None,
        }
    }
}

async fn send(sink: &mut Sink, message: Message) -> Option<()> {
    timeout(SILENCE, sink.send(message)).await.ok()?.ok()
}

async fn next(stream: &mut Stream) -> Option<Message> {
    timeout(SILENCE, stream.next()).await.ok()??.ok()
}
