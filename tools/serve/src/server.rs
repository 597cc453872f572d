//! The listener, and what becomes of each HTTP request.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode};
use hyper_tungstenite::tungstenite::protocol::WebSocketConfig;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};
use tower_http::services::ServeFile;
use vhw_runner::cable::room::{MESSAGE_LIMIT, VERSION};

use crate::call::Exchange;
use crate::limits::{Quota, Share};
use crate::site::Site;

/// Connections beyond the rooms' own, for pages and refusals: in all, and for one address.
const SPARE_CONNECTIONS: u32 = 1024;
const SPARE_AN_ADDRESS: u32 = 32;
const HEADER_LIMIT: usize = 16 << 10;
const HEADER_TIME: Duration = Duration::from_secs(10);
/// The life of a connection that is not a WebSocket.
const DOWNLOAD_TIME: Duration = Duration::from_secs(600);
/// After a failure to accept, which is most likely for want of file handles.
const BREATHER: Duration = Duration::from_millis(50);

type Response = hyper::Response<UnsyncBoxBody<Bytes, io::Error>>;

/// The options of `vhw serve`.
#[derive(Clone, Debug, clap::Parser)]
pub struct Options {
    /// Where to wait for calls; a bare port is on loopback only
    #[arg(long, value_name = "[ADDR:]PORT", default_value = "5580")]
    listen: String,
    /// Also serve the files in this folder
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Take each caller's address from the end of X-Forwarded-For, which the proxy must set
    #[arg(long)]
    behind_proxy: bool,
    /// The most rooms
    #[arg(long, value_name = "N", default_value = "2000", value_parser = count())]
    max_rooms: u32,
    /// The most callers from one address
    #[arg(long, value_name = "N", default_value = "16", value_parser = count())]
    max_callers: u32,
}

fn count() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=1_000_000)
}

/// A server that has its port.
pub struct Server {
    listener: std::net::TcpListener,
    connections: Arc<Semaphore>,
    connections_an_address: Quota,
    shared: Arc<Shared>,
}

struct Shared {
    exchange: Exchange,
    site: Option<Site>,
    is_behind_proxy: bool,
}

/// A connection's place among those allowed, which lasts as long as any task that serves it.
struct Connection {
    peer: IpAddr,
    _permit: OwnedSemaphorePermit,
    _share: Option<Share>,
}

impl Server {
    /// Opens the port and the site.
    pub fn bind(options: &Options) -> Result<Server> {
        let site = options.site.as_deref().map(Site::open).transpose()?;
        let listener = match options.listen.parse::<u16>() {
            Ok(port) => std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port)),
            Err(_) => std::net::TcpListener::bind(&options.listen),
        };
        let listener = listener.with_context(|| format!("cannot listen on {}", options.listen))?;
        listener.set_nonblocking(true)?;
        let connections = 2 * options.max_rooms + SPARE_CONNECTIONS;
        rlimit::increase_nofile_limit((connections + SPARE_CONNECTIONS).into())?;
        let exchange = Exchange::new(options.max_rooms, options.max_callers);
        Ok(Server {
            listener,
            connections: Arc::new(Semaphore::new(connections as usize)),
            connections_an_address: Quota::new(options.max_callers + SPARE_AN_ADDRESS),
            shared: Arc::new(Shared { exchange, site, is_behind_proxy: options.behind_proxy }),
        })
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves for ever, on this thread.
    pub fn run(self) -> Result<Infallible> {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(self.accept())
    }

    async fn accept(self) -> Result<Infallible> {
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        loop {
            let permit = Arc::clone(&self.connections).acquire_owned().await?;
            let Ok((stream, peer)) = listener.accept().await else {
                sleep(BREATHER).await;
                continue;
            };
            let share = self.connections_an_address.take(peer.ip());
            if share.is_some() || self.shared.is_behind_proxy {
                let connection = Connection { peer: peer.ip(), _permit: permit, _share: share };
                tokio::spawn(serve(stream, Arc::new(connection), Arc::clone(&self.shared)));
            }
        }
    }
}

async fn serve(stream: TcpStream, connection: Arc<Connection>, shared: Arc<Shared>) {
    _ = stream.set_nodelay(true);
    let service = service_fn(move |request| {
        let answer = answer(request, Arc::clone(&connection), Arc::clone(&shared));
        async { Ok::<_, Infallible>(answer.await) }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME).max_buf_size(HEADER_LIMIT);
    let requests = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
    _ = timeout(DOWNLOAD_TIME, requests).await;
}

async fn answer(
    mut request: Request<Incoming>,
    connection: Arc<Connection>,
    shared: Arc<Shared>,
) -> Response {
    if !hyper_tungstenite::is_upgrade_request(&request) {
        return file(request, shared.site.as_ref()).await;
    }
    let config = WebSocketConfig::default()
        .read_buffer_size(MESSAGE_LIMIT)
        .write_buffer_size(0)
        .max_message_size(Some(MESSAGE_LIMIT))
        .max_frame_size(Some(MESSAGE_LIMIT));
    let Ok((response, socket)) = hyper_tungstenite::upgrade(&mut request, Some(config)) else {
        return plain(StatusCode::BAD_REQUEST, "That is not a WebSocket's request.\n");
    };
    let forwarded = forwarded_for(&request).filter(|_| shared.is_behind_proxy);
    let uri = request.uri().clone();
    tokio::spawn(async move {
        if let Ok(socket) = socket.await {
            shared.exchange.take_call(socket, &uri, forwarded.unwrap_or(connection.peer)).await;
        }
        drop(connection);
    });
    response.map(boxed)
}

/// The address that the nearest proxy saw. Earlier ones are only the caller's word.
fn forwarded_for(request: &Request<Incoming>) -> Option<IpAddr> {
    let header = request.headers().get_all("x-forwarded-for").iter().next_back()?;
    header.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
}

async fn file(request: Request<Incoming>, site: Option<&Site>) -> Response {
    let Some(site) = site else {
        return plain(StatusCode::NOT_FOUND, "This is a server of vhw's rooms, with no site.\n");
    };
    if let Some(path) = site.find(request.uri().path()).await
        && let Ok(mut response) = ServeFile::new(path).try_call(request).await
    {
        // So the page knows that it can invite a friend here.
        response.headers_mut().insert("vhw-rooms", VERSION.into());
        return response.map(BodyExt::boxed_unsync);
    }
    plain(StatusCode::NOT_FOUND, "There is no such file.\n")
}

fn boxed(body: Full<Bytes>) -> UnsyncBoxBody<Bytes, io::Error> {
    body.map_err(|never| match never {}).boxed_unsync()
}

fn plain(status: StatusCode, text: &'static str) -> Response {
    let mut response = Response::new(boxed(text.into()));
    *response.status_mut() = status;
    response
}
