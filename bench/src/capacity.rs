//! How many rooms a server holds on one core, with 99% of its frames under 25 ms late.

use anyhow::Result;

use crate::Workload;
use crate::process::Pinned;
use crate::run::{Bench, Load, Run, Runtime};

/// The search ends when the counts that held and that failed are this near.
const NEAR_ENOUGH: f64 = 1.15;
const MOST_GROWTH: f64 = 1.5;

pub(crate) async fn compare(bench: &Bench, workload: &Workload) -> Result<()> {
    let pinned = Pinned::new()?;
    let ours = search(bench, workload, Load::Heroboard, workload.many_rooms, &pinned).await?;
    let theirs =
        search(bench, workload, Load::Colyseus(Runtime::Bun), workload.many_rooms / 2, &pinned).await?;
    if ours > 0 && theirs > 0 {
        println!("Heroboard holds {:.1}× as many", f64::from(ours) / f64::from(theirs));
    }
    Ok(())
}

/// Colyseus's timers drift, so it sends under 20 frames a second with time to spare. Only those that it sends are judged.
fn holds(load: Load, Run { report, .. }: &Run) -> bool {
    let judged = if load == Load::Heroboard { Some(1.0) } else { report.frames_delivered };
    report.frames_on_time.zip(judged).is_some_and(|(on_time, judged)| on_time >= 0.99 * judged)
}

/// Goes up by what the idle CPU promises until a count fails, and then halves the gap.
async fn search(
    bench: &Bench,
    workload: &Workload,
    load: Load,
    mut rooms: u32,
    pinned: &Pinned,
) -> Result<u32> {
    let (mut held, mut frames_per_second, mut failed) = (0, 0.0, None);
    for _ in 0..workload.capacity_steps {
        let run = bench.run(load, rooms, workload.short_seconds, Some(pinned)).await?;
        if holds(load, &run) {
            (held, frames_per_second) = (rooms, run.frames_per_second());
        } else {
            failed = Some(rooms);
        }
        rooms = match failed {
            Some(failed) if f64::from(failed) <= f64::from(held) * NEAR_ENOUGH => break,
            Some(failed) => (held + failed).div_ceil(2),
            None => (f64::from(rooms) * (0.9 / run.cpu).clamp(NEAR_ENOUGH, MOST_GROWTH)) as u32,
        };
    }
    let limit = failed.map_or("no more were tried".into(), |failed| format!("not {failed}"));
    println!("{load:?} holds {held} rooms, at {frames_per_second:.2} frames a second; {limit}");
    Ok(held)
}
