//! Paints Arabic joined, and Arabic and Hebrew in their order, which egui does not.
//!
//! It redoes finished texts, so no screen has to know of it, and screen readers and the clipboard get them as typed.

use egui::layers::ShapeIdx;
use egui::text::{ByteIndex, LayoutJob, LayoutSection};
use egui::{LayerId, Shape, Ui};
use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};

pub(crate) struct RightToLeft;

fn is_right_to_left(letter: char) -> bool {
    !letter.is_ascii() && matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

/// Each letter in its joined form, in the order in which they stand from the left.
fn as_seen(text: &str) -> String {
    let joined = ar_reshaper::reshape_line(text);
    let bidi = BidiInfo::new(&joined, Some(Level::ltr()));
    bidi.paragraphs.iter().map(|paragraph| bidi.reorder_line(paragraph, paragraph.range.clone())).collect()
}

/// Each such letter is a section of its own, or egui would turn it round again, with any Latin beside it.
fn redone(job: &LayoutJob) -> Option<LayoutJob> {
    let [whole] = &job.sections[..] else { return None };
    let text = job.text.contains(is_right_to_left).then(|| as_seen(&job.text))?;
    let letters = text.match_indices(is_right_to_left).flat_map(|(at, letter)| [at, at + letter.len()]);
    let mut cuts = Vec::from_iter([0].into_iter().chain(letters).chain([text.len()]));
    cuts.dedup();
    let sections = cuts
        .windows(2)
        .map(|ends| LayoutSection { byte_range: ByteIndex(ends[0])..ByteIndex(ends[1]), ..whole.clone() });
    Some(LayoutJob { sections: sections.collect(), text, ..job.clone() })
}

impl egui::plugin::Plugin for RightToLeft {
    fn debug_name(&self) -> &'static str {
        "RightToLeft"
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let mut layers: Vec<LayerId> = ui.memory(|memory| memory.layer_ids().collect());
        layers.retain(|layer| *layer != LayerId::background());
        for layer in layers.into_iter().chain([LayerId::background()]) {
            let jobs: Vec<(usize, LayoutJob)> = ui.graphics(|graphics| {
                let shapes = graphics.get(layer).into_iter().flat_map(|list| list.all_entries().enumerate());
                let jobs = shapes.filter_map(|(index, clipped)| match &clipped.shape {
                    Shape::Text(text) => Some((index, redone(&text.galley.job)?)),
                    _ => None,
                });
                jobs.collect()
            });
            for (index, job) in jobs {
                let galley = ui.fonts_mut(|fonts| fonts.layout_job(job));
                ui.graphics_mut(|graphics| {
                    graphics.entry(layer).mutate_shape(ShapeIdx(index), |clipped| {
                        if let Shape::Text(text) = &mut clipped.shape {
                            text.galley = galley;
                        }
                    });
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable as _;

    use super::*;

    #[test]
    fn arabic_is_joined_and_turned_and_the_sentence_around_it_is_not() {
        assert_eq!(as_seen("علي حسن wins 2"), "\u{FEE6}\u{FEB4}\u{FEA3} \u{FEF2}\u{FEE0}\u{FECB} wins 2");
        assert_eq!(as_seen("Ann, דן"), "Ann, ןד");
        assert_eq!(as_seen("安 Zoë"), "安 Zoë");
    }

    #[test]
    fn a_label_is_painted_as_it_is_seen_and_read_out_as_it_was_typed() {
        let mut harness = Harness::builder().allow_missing_glyphs().build_ui(|ui| _ = ui.label("علي wins"));
        harness.ctx.add_plugin(RightToLeft);
        harness.step();
        let painted = harness.output().shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Text(text) => {
                Some(String::from_iter(text.galley.rows[0].glyphs.iter().map(|glyph| glyph.chr)))
            }
            _ => None,
        });
        assert_eq!(painted.as_deref(), Some("\u{FEF2}\u{FEE0}\u{FECB} wins"));
        harness.get_by_label("علي wins");
    }
}
