//! The browser's WebSocket, with the time at which each frame arrives.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use heroboard_shared::wire::Frame;
use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, MessageEvent, WebSocket};

use crate::clock;
use crate::platform::events::{MAX_WAITING_FRAMES, SocketEvent, Wake};

/// Dropping it sends what is still queued, and then closes.
pub(crate) struct Socket {
    socket: Option<WebSocket>,
    incoming: Rc<RefCell<VecDeque<(SocketEvent, f64)>>>,
    /// The page calls these for as long as the socket is open.
    handlers: Vec<Closure<dyn Fn(JsValue)>>,
}

impl Socket {
    pub(crate) fn open(url: &str, wake: Wake) -> Self {
        let mut opened = Self { socket: None, incoming: Rc::default(), handlers: Vec::new() };
        let socket = match WebSocket::new(url) {
            Ok(socket) => socket,
            Err(error) => {
                opened
                    .incoming
                    .borrow_mut()
                    .push_back((SocketEvent::Closed(super::error::describe(&error)), clock::now()));
                wake();
                return opened;
            }
        };
        // Blobs would be read later, and so out of order.
        socket.set_binary_type(BinaryType::Arraybuffer);
        let mut handler = |read: fn(JsValue) -> SocketEvent| {
            let (incoming, wake) = (opened.incoming.clone(), wake.clone());
            let closure = Closure::<dyn Fn(JsValue)>::new(move |event| {
                let mut incoming = incoming.borrow_mut();
                if incoming.len() < MAX_WAITING_FRAMES {
                    incoming.push_back((read(event), clock::now()));
                } else if let Some((last, _)) = incoming.back_mut() {
                    *last = SocketEvent::Closed("the page fell too far behind".to_owned());
                }
                wake();
            });
            let function = closure.as_ref().unchecked_ref::<js_sys::Function>().clone();
            opened.handlers.push(closure);
            function
        };
        socket.set_onopen(Some(&handler(|_| SocketEvent::Opened)));
        socket.set_onclose(Some(&handler(|_| SocketEvent::Closed("the connection closed".to_owned()))));
        socket.set_onmessage(Some(&handler(|event| {
            let data = event.unchecked_into::<MessageEvent>().data();
            let binary = || Frame::Binary(js_sys::Uint8Array::new(&data).to_vec());
            SocketEvent::Frame(data.as_string().map_or_else(binary, Frame::Text))
        })));
        opened.socket = Some(socket);
        opened
    }

    /// A send fails only on a socket that is closing, which is reported by itself.
    pub(crate) fn send(&self, frame: Frame) {
        let Some(socket) = &self.socket else { return };
        _ = match frame {
            Frame::Text(text) => socket.send_with_str(&text),
            Frame::Binary(bytes) => socket.send_with_u8_array(&bytes),
        };
    }

    pub(crate) fn next(&mut self) -> Option<(SocketEvent, f64)> {
        self.incoming.borrow_mut().pop_front()
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if let Some(socket) = &self.socket {
            socket.set_onopen(None);
            socket.set_onclose(None);
            socket.set_onmessage(None);
            _ = socket.close();
        }
    }
}
