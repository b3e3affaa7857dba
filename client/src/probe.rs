//! Tells a test script what is on the canvas: each named thing, with its place and state.
//!
//! It is off unless the page or the environment asks for it, and it only reports.

use egui::accesskit::{Node, Role, Toggled};
use egui::{Context, FullOutput};
use serde_json::{Value, json};

use crate::platform::{self, ProbeListener};

pub(crate) struct Probe(ProbeListener);

impl Probe {
    pub(crate) fn if_asked_for(ctx: &Context) -> Option<Self> {
        let listener = platform::probe_listener()?;
        ctx.enable_accesskit();
        Some(Self(listener))
    }

    pub(crate) fn report(&self, ctx: &Context, output: &FullOutput) {
        let Some(tree) = &output.platform_output.accesskit_update else { return };
        let things: Vec<Value> =
            tree.nodes.iter().filter_map(|(id, node)| thing(node, *id == tree.focus)).collect();
        let (frame, width) = (ctx.cumulative_frame_nr(), ctx.content_rect().width());
        (self.0)(&json!({"frame": frame, "width": width, "things": things}).to_string());
    }
}

fn thing(node: &Node, focused: bool) -> Option<Value> {
    let name = node.label().or(node.value()).filter(|_| node.role() != Role::TextRun)?;
    let bounds = node.bounds()?;
    Some(json!({
        "name": name,
        "role": format!("{:?}", node.role()),
        "value": node.value(),
        "enabled": !node.is_disabled(),
        "selected": node.toggled() == Some(Toggled::True),
        "focused": focused,
        "x": bounds.x0,
        "y": bounds.y0,
        "width": bounds.width(),
        "height": bounds.height(),
    }))
}
