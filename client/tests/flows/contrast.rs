//! Measures each painted text against what lies under it, by WCAG's level AA.

use egui::epaint::{Mesh, TessellationOptions, Tessellator, TextShape};
use egui::{Color32, FontFamily, Pos2, Rect, Rgba, Shape, TextureId, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable as _;
use heroboard_client::theme;

use crate::legibility::Fault;

/// From the back to the front, each with its clip.
type Layers<'a> = Vec<(Rect, Layer<'a>)>;

enum Layer<'a> {
    Paint(Mesh),
    Text(&'a TextShape),
}

/// A text that is fading in or out is no fault, so one must show in two readings.
pub(crate) fn faults<State>(harness: &mut Harness<State>) -> Vec<Fault> {
    let mut faults = read(harness);
    if !faults.is_empty() {
        harness.run_steps(6);
        let again = read(harness);
        faults
            .retain(|fault| again.iter().any(|other| (&other.text, &other.why) == (&fault.text, &fault.why)));
    }
    faults
}

fn read<State>(harness: &Harness<State>) -> Vec<Fault> {
    let options = TessellationOptions { feathering: false, prerasterized_discs: false, ..Default::default() };
    let (mut tessellator, mut layers) = (Tessellator::new(1.0, options, [1, 1], Vec::new()), Layers::new());
    for clipped in &harness.output().shapes {
        flatten(&clipped.shape, clipped.clip_rect, &mut tessellator, &mut layers);
    }
    // The standard asks nothing of a control that is disabled.
    let disabled = Vec::from_iter(
        harness.query_all_by(|node| node.is_disabled() && node.has_bounds()).map(|node| node.rect()),
    );
    let mut faults = Vec::new();
    for (depth, (clip, layer)) in layers.iter().enumerate() {
        let Layer::Text(text) = layer else { continue };
        let Some((at, ink, least)) = sample(text) else { continue };
        let is_veiled = paint_at(&layers[depth..], at, Color32::TRANSPARENT).a() > 100;
        if !clip.contains(at) || is_veiled || ink.a() == 0 || disabled.iter().any(|rect| rect.contains(at)) {
            continue;
        }
        let paper = paint_at(&layers[..depth], at, theme::NIGHT);
        let found = ratio(paper.blend(ink), paper);
        if found < least {
            let why = format!("{ink:?} on {paper:?}: {found:.2} to 1, where it needs {least}");
            faults.push(Fault { text: text.galley.text().to_owned(), why });
        }
    }
    faults
}

fn flatten<'a>(shape: &'a Shape, clip: Rect, tessellator: &mut Tessellator, layers: &mut Layers<'a>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| flatten(shape, clip, tessellator, layers)),
        Shape::Text(text) => layers.push((clip, Layer::Text(text))),
        // A line is no background, nor is a star.
        Shape::LineSegment { .. } | Shape::Callback(_) => {}
        _ if shape.texture_id() != TextureId::default()
            || shape.visual_bounding_rect().size().min_elem() < 8.0 => {}
        _ => {
            let mut mesh = Mesh::default();
            tessellator.tessellate_shape(shape.clone(), &mut mesh);
            layers.push((clip.intersect(mesh.calc_bounds()), Layer::Paint(mesh)));
        }
    }
}

/// The middle of its first line, its colour, and the ratio that it needs.
fn sample(text: &TextShape) -> Option<(Pos2, Color32, f32)> {
    let (row, format) = (text.galley.rows.first()?, &text.galley.job.sections.first()?.format);
    let own = row.visuals.mesh.vertices.get(row.visuals.glyph_vertex_range.start)?.color;
    let ink = text.override_text_color.unwrap_or(if own == Color32::PLACEHOLDER {
        text.fallback_color
    } else {
        own
    });
    let is_bold = matches!(format.font_id.family, FontFamily::Name(_));
    let is_large = format.font_id.size >= if is_bold { 18.66 } else { 24.0 };
    let at = text.pos + row.pos.to_vec2() + row.visuals.mesh_bounds.center().to_vec2();
    // Off the seams between triangles, where a colour would count twice.
    Some((
        pos2(at.x + 0.013, at.y + 0.007),
        ink.gamma_multiply(text.opacity_factor),
        if is_large { 3.0 } else { 4.5 },
    ))
}

fn paint_at(layers: &[(Rect, Layer)], at: Pos2, ground: Color32) -> Color32 {
    let mut color = ground;
    for (_, layer) in layers.iter().filter(|(clip, _)| clip.contains(at)) {
        let Layer::Paint(mesh) = layer else { continue };
        for triangle in mesh.triangles() {
            let corners = triangle.map(|index| mesh.vertices[index as usize]);
            let areas = [(1, 2), (2, 0), (0, 1)]
                .map(|(from, to)| (corners[from].pos - at).rot90().dot(corners[to].pos - at));
            let shares = areas.map(|area| area / areas.iter().sum::<f32>());
            if shares.iter().all(|share| (0.0..=1.0).contains(share)) {
                let [r, g, b, a] = [0, 1, 2, 3].map(|part| {
                    (0..3).map(|it| shares[it] * f32::from(corners[it].color[part])).sum::<f32>().round()
                        as u8
                });
                color = color.blend(Color32::from_rgba_premultiplied(r, g, b, a));
            }
        }
    }
    color
}

fn ratio(one: Color32, other: Color32) -> f32 {
    let [one, other] =
        [one, other].map(Rgba::from).map(|it| 0.2126 * it.r() + 0.7152 * it.g() + 0.0722 * it.b() + 0.05);
    one.max(other) / one.min(other)
}

#[test]
fn faint_text_is_found_by_what_lies_under_it_and_by_its_size() {
    assert!((ratio(Color32::from_gray(0x76), Color32::WHITE) - 4.54).abs() < 0.01);
    let draw = |ui: &mut egui::Ui| {
        let painter = ui.painter();
        painter.rect_filled(Rect::from_min_max(pos2(0.0, 100.0), pos2(400.0, 400.0)), 0.0, Color32::WHITE);
        for (y, text, size, grey) in [
            (40.0, "light on dark", 16.0, 0xDD),
            (120.0, "light on white", 16.0, 0xDD),
            (170.0, "small", 16.0, 0x88),
            (220.0, "large", 24.0, 0x88),
        ] {
            painter.text(
                pos2(20.0, y),
                egui::Align2::LEFT_TOP,
                text,
                theme::body(size),
                Color32::from_gray(grey),
            );
        }
    };
    let faults = faults(&mut Harness::builder().build_ui(draw));
    assert_eq!(Vec::from_iter(faults.iter().map(|fault| &fault.text)), ["light on white", "small"]);
}
