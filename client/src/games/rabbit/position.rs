//! What stands on the meadow: the match itself, or a step of the winning line.

use heroboard_shared::games::rabbit::{Point, START, Solution, State, View};

use super::bunny::Mood;
use super::meadow;

#[derive(Debug, PartialEq)]
pub(super) struct Position {
    pub(super) stones: Vec<Point>,
    pub(super) rabbit: Point,
    pub(super) mood: Mood,
    /// The stones of the winning line so far, which are numbered.
    pub(super) line: Vec<Point>,
    /// Its next stone.
    pub(super) next: Option<Point>,
}

impl Position {
    /// With the stones that the server has yet to answer.
    pub(super) fn of(view: &View, unanswered: impl Iterator<Item = Point>) -> Self {
        let mood = match view.state {
            State::Loose if meadow::depth(view.rabbit) == 1 => Mood::Sly,
            State::Loose => Mood::Alert,
            State::Fenced => Mood::Worried,
            State::Caught => Mood::Sad,
            State::Escaped => Mood::Gleeful,
        };
        let stones = stones(&view.stones).chain(unanswered).collect();
        Self { stones, rabbit: view.rabbit, mood, line: Vec::new(), next: None }
    }

    /// After that many turns of the line.
    pub(super) fn after(solution: &Solution, turns: usize) -> Self {
        let (done, left) = solution.turns.split_at(turns.min(solution.turns.len()));
        let line: Vec<Point> = done.iter().map(|turn| turn.stone).collect();
        Self {
            stones: stones(&solution.stones).chain(line.iter().copied()).collect(),
            rabbit: done.last().map_or(START, |turn| turn.rabbit),
            mood: match left.len() {
                0 => Mood::Sad,
                1 | 2 => Mood::Worried,
                _ => Mood::Alert,
            },
            line,
            next: left.first().map(|turn| turn.stone),
        }
    }
}

fn stones(rows: &[String]) -> impl Iterator<Item = Point> {
    meadow::cells()
        .filter(|&[x, y]| rows.get(y as usize).and_then(|row| row.as_bytes().get(x as usize)) == Some(&b'#'))
}
