//! A server that gives prepared answers, for those that the real one seldom or never gives.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::http::request::Parts;
use axum::http::{HeaderName, StatusCode};
use axum::response::AppendHeaders;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

use crate::operator::Operator;

#[derive(Clone)]
pub struct Reply {
    status: StatusCode,
    header: Option<(HeaderName, String)>,
    body: &'static str,
}

pub fn reply(status: u16, body: &'static str) -> Reply {
    Reply { status: status.try_into().unwrap(), header: None, body }
}

impl Reply {
    pub fn with(self, name: HeaderName, value: &str) -> Self {
        Self { header: Some((name, value.to_owned())), ..self }
    }
}

pub struct Scripted {
    pub operator: Operator,
    seen: Arc<Mutex<Vec<(Parts, String)>>>,
    _runtime: Runtime,
}

impl Scripted {
    /// Gives the replies in order, and then the last one for ever.
    pub fn start(replies: &[Reply]) -> Self {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let (record, replies) = (Arc::clone(&seen), replies.to_vec());
        let answer = async move |head: Parts, body: String| {
            let mut seen = record.lock().unwrap();
            let reply = replies[seen.len().min(replies.len() - 1)].clone();
            seen.push((head, body));
            (reply.status, AppendHeaders(reply.header), reply.body)
        };
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        runtime.spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
        Self { operator: Operator { url }, seen, _runtime: runtime }
    }

    /// The head and the body of each request so far.
    pub fn requests(&self) -> Vec<(Parts, String)> {
        self.seen.lock().unwrap().clone()
    }
}
