//! Draws the little of SVG that the animals use: filled paths, circles and ellipses.
//!
//! egui already brings this rasteriser for its glyphs, so that costs far less download than a whole SVG library.

use egui::ColorImage;
use roxmltree::{Document, Node};
use vello_cpu::color::{Srgb, parse_color};
use vello_cpu::kurbo::{Affine, BezPath, Ellipse, Shape as _};
use vello_cpu::{Pixmap, RenderContext, Resources};

/// The side of every picture's `viewBox`.
const VIEW_BOX: f64 = 36.0;

/// A square picture, or None if the SVG uses more than is known here.
pub(super) fn rasterise(svg: &str, pixels: u16) -> Option<ColorImage> {
    let document = Document::parse(svg).ok()?;
    let mut canvas = RenderContext::new(pixels, pixels);
    canvas.set_transform(Affine::scale(f64::from(pixels) / VIEW_BOX));
    for node in document.root_element().descendants().skip(1).filter(Node::is_element) {
        let known = ["fill", "d", "cx", "cy", "r", "rx", "ry"];
        node.attributes().all(|attribute| known.contains(&attribute.name())).then_some(())?;
        let fill = node.ancestors().find_map(|node| node.attribute("fill")).unwrap_or("#000");
        canvas.set_paint(parse_color(fill).ok()?.to_alpha_color::<Srgb>());
        canvas.fill_path(&outline(node)?);
    }
    canvas.flush();
    let mut pixmap = Pixmap::new(pixels, pixels);
    canvas.render(&mut pixmap, &mut Resources::new());
    Some(ColorImage::from_rgba_premultiplied([pixels.into(); 2], pixmap.data_as_u8_slice()))
}

fn outline(node: Node<'_, '_>) -> Option<BezPath> {
    let number = |name| node.attribute(name)?.parse::<f64>().ok();
    let ellipse = |rx, ry| {
        let centre = (number("cx")?, number("cy")?);
        Some(Ellipse::new(centre, (number(rx)?, number(ry)?), 0.0).to_path(0.001))
    };
    match node.tag_name().name() {
        "g" => Some(BezPath::new()),
        "path" => BezPath::from_svg(node.attribute("d")?).ok(),
        "circle" => ellipse("r", "r"),
        "ellipse" => ellipse("rx", "ry"),
        _ => None,
    }
}
