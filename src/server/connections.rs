//! Taking connections, so that those which never finish a request cannot shut out a call for help.

use std::{
    collections::BTreeMap,
    net::{Ipv4Addr, SocketAddr},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use axum::{Router, extract::ConnectInfo, serve::Listener};
use hyper::{Request, body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::watch,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower_http::timeout::TimeoutBody;
use tower_service::Service;

/// For a request's head, and for each part of its body. An idle connection is closed after it too.
const PATIENCE: Duration = Duration::from_secs(20);
const FILES_WANTED: u64 = 65_536;
const USUAL_FILES: u64 = 1024;

/// The connections that have yet to be answered once, oldest first, and how to close each.
#[derive(Clone, Default)]
struct Unproven(Arc<Mutex<BTreeMap<u64, CancellationToken>>>);

impl Unproven {
    /// Past `most`, the oldest makes way. A real request is answered long before it is the oldest.
    fn admit(&self, number: u64, most: usize) -> CancellationToken {
        let (mut all, closing) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), CancellationToken::new());
        if all.len() >= most {
            all.pop_first().into_iter().for_each(|(_, oldest)| oldest.cancel());
        }
        all.insert(number, closing.clone());
        closing
    }

    fn forget(&self, number: u64) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(&number);
    }
}

/// What connections are served by, whichever listener they came from.
pub(super) struct Serving {
    /// Each request takes the latest, so that a change of settings closes no connection under one.
    pub(super) app: watch::Sender<Router>,
    pub(super) stopping: CancellationToken,
    /// Ends those that came by the home's network, and `stopping` ends it too.
    pub(super) network_closing: CancellationToken,
    pub(super) tasks: TaskTracker,
}

/// Takes connections until the server stops. Each then ends once its request in hand is answered.
pub(super) async fn accept(listener: &mut TcpListener, serving: &Serving) {
    let Serving { app, stopping, network_closing, tasks } = serving;
    // The other half is for the store, the letters, and connections that are in use.
    let most_unproven = (rlimit::increase_nofile_limit(FILES_WANTED).unwrap_or(USUAL_FILES) / 2) as usize;
    let unproven = Unproven::default();
    for number in 0.. {
        let Some((stream, peer)) = stopping.run_until_cancelled(Listener::accept(listener)).await else { break };
        let closing = unproven.admit(number, most_unproven);
        let is_local = stream.local_addr().is_ok_and(|own| own.ip() == Ipv4Addr::LOCALHOST);
        let stopping = if is_local { stopping } else { network_closing }.clone();
        let (unproven, app) = (unproven.clone(), app.subscribe());
        tasks.spawn(async move {
            let answered = unproven.clone();
            closing.run_until_cancelled(converse(stream, peer, app, stopping, move || answered.forget(number))).await;
            unproven.forget(number);
        });
        // So that one which was told to make way does, before the next is taken.
        tokio::task::yield_now().await;
    }
}

async fn converse(
    stream: TcpStream,
    peer: SocketAddr,
    app: watch::Receiver<Router>,
    stopping: CancellationToken,
    on_answer: impl Fn() + Clone + Send + 'static,
) {
    drop(stream.set_nodelay(true));
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        let (response, on_answer) =
            (app.borrow().clone().call(request.map(|body| TimeoutBody::new(PATIENCE, body))), on_answer.clone());
        async move { response.await.inspect(|_| on_answer()) }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
    let mut connection = std::pin::pin!(http.serve_connection(TokioIo::new(stream), service));
    if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        drop(connection.await);
    }
}
