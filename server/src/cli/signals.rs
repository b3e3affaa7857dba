//! The system's orders to stop.

use std::io;

/// It listens from the moment it is called, so that a signal during start-up is not lost.
#[cfg(unix)]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // Not SIGHUP: a handler for it would undo `nohup`.
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// After a close, a log-off or a shutdown, Windows ends the process when tokio's handler returns, or else after 5 s.
/// That handler never returns while the event has a listener, and `Server::run` needs less than that.
#[cfg(windows)]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_logoff, ctrl_shutdown};
    // They are never dropped, or closing the console just after Ctrl-C would cut the stop short.
    let (interrupt, break_key, close, log_off, shutdown) =
        Box::leak(Box::new((ctrl_c()?, ctrl_break()?, ctrl_close()?, ctrl_logoff()?, ctrl_shutdown()?)));
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = break_key.recv() => {}
            _ = close.recv() => {}
            _ = log_off.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}
