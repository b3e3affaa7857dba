//! How fast matches are rebuilt from their journals: the JSON is parsed, and every tick is run again. And how small
//! those journals are once they are packed.

use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use heroboard_engine::{Deal, Log, Pace, Playback, Setup, Time, Verdict};
use heroboard_server::pack_log;
use heroboard_shared::Seat;
use heroboard_shared::api::{Mode, Strength};

use crate::Workload;
use crate::compare::median;

/// A match as the store keeps it.
struct Journal {
    deal: Deal,
    log: Log,
    reached: Time,
    verdict: Option<Verdict>,
}

pub(crate) fn measure(workload: &Workload) -> Result<()> {
    for setup in Setup::all().filter(|setup| setup.info().pace == Pace::Ticks && setup.mode() == Mode::Coop) {
        // Where bots do not live that long, several matches make up the time.
        let (mut journals, mut left) = (Vec::new(), Pace::Ticks.time_at(workload.rebuilt_seconds * 1000));
        while left > 0 {
            let journal = play(setup.deal((journals.len() as u64).into())?, left)?;
            left -= journal.reached;
            journals.push(journal);
        }
        let time_all = |_| {
            let began = Instant::now();
            journals.iter().try_for_each(rebuild).map(|()| began.elapsed().as_secs_f64())
        };
        let seconds = median((0..5).map(time_all).collect::<Result<_>>()?);
        let logs = || journals.iter().map(|journal| journal.log.as_str());
        let [bytes, packed]: [usize; 2] =
            [logs().map(str::len).sum(), logs().map(|log| pack_log(log).len()).sum()];
        println!(
            "{setup:26} {} s in {} matches, {} KiB of journal, packed to {:.3} of that: {:.1} ms, {:.0}× real time",
            workload.rebuilt_seconds,
            journals.len(),
            bytes / 1024,
            packed as f64 / bytes as f64,
            seconds * 1000.0,
            workload.rebuilt_seconds as f64 / seconds,
        );
    }
    Ok(())
}

fn play(deal: Deal, most_ticks: Time) -> Result<Journal> {
    let mut game = deal.start()?;
    Seat::all(deal.setup.seats()).for_each(|seat| game.seat_bot(seat, Strength::Hard));
    while game.now() < most_ticks && game.verdict().is_none() {
        game.run_bots();
        game.advance_to(most_ticks.min(game.now() + Pace::Ticks.frame()));
        game.publish();
    }
    let log = Log::new(String::from_utf8(game.take_log())?);
    Ok(Journal { deal, log, reached: game.now(), verdict: game.verdict().cloned() })
}

fn rebuild(Journal { deal, log, reached, verdict }: &Journal) -> Result<()> {
    let mut playback = Playback::new(deal, log.clone())?;
    playback.play_to(*reached).map_err(|cause| anyhow!(cause))?;
    let game = playback.game();
    ensure!(
        (game.now(), game.verdict()) == (*reached, verdict.as_ref()),
        "{} came out differently",
        deal.setup
    );
    Ok(())
}
