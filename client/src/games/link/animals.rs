//! The thirty-six animals, drawn afresh for each size so that they are always sharp.
//!
//! The pictures are Twemoji, by Twitter, Inc. and other contributors, under CC BY 4.0.

use egui::{
    Color32, ColorImage, Context, Id, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2,
};
use heroboard_shared::games::link::Face;
use twemoji_assets::svg::codes;

use super::svg;

const CREAM: Color32 = Color32::from_rgb(0xFF, 0xFB, 0xF0);
const LEMON: Color32 = Color32::from_rgb(0xFF, 0xF0, 0xA6);
const PEACH: Color32 = Color32::from_rgb(0xFF, 0xD3, 0xA8);
const ROSE: Color32 = Color32::from_rgb(0xFF, 0xD4, 0xE2);
const LILAC: Color32 = Color32::from_rgb(0xD9, 0xCB, 0xFF);
const SKY: Color32 = Color32::from_rgb(0xBF, 0xE4, 0xFF);
const MINT: Color32 = Color32::from_rgb(0xAE, 0xEE, 0xDC);
const LIME: Color32 = Color32::from_rgb(0xD8, 0xF3, 0xB0);

/// By face, with the colour of its tile: animals of one colour get different tiles. The first 21 make the easy
/// board. Each is named by its constant, because a look-up would put all of Twemoji into the download.
const ANIMALS: [(&str, Color32); 36] = [
    (codes::U_1F436.data.0, SKY),   // dog
    (codes::U_1F431.data.0, LILAC), // cat
    (codes::U_1F430.data.0, MINT),  // rabbit
    (codes::U_1F98A.data.0, CREAM), // fox
    (codes::U_1F43C.data.0, LIME),  // panda
    (codes::U_1F437.data.0, CREAM), // pig
    (codes::U_1F438.data.0, ROSE),  // frog
    (codes::U_1F427.data.0, SKY),   // penguin
    (codes::U_1F424.data.0, MINT),  // chick
    (codes::U_1F989.data.0, LEMON), // owl
    (codes::U_1F41D.data.0, CREAM), // bee
    (codes::U_1F98B.data.0, LEMON), // butterfly
    (codes::U_1F41E.data.0, LIME),  // ladybird
    (codes::U_1F422.data.0, CREAM), // turtle
    (codes::U_1F419.data.0, LEMON), // octopus
    (codes::U_1F980.data.0, SKY),   // crab
    (codes::U_1F433.data.0, CREAM), // whale
    (codes::U_1F418.data.0, ROSE),  // elephant
    (codes::U_1F993.data.0, LEMON), // zebra
    (codes::U_1F9A9.data.0, MINT),  // flamingo
    (codes::U_1F981.data.0, LIME),  // lion
    (codes::U_1F984.data.0, SKY),   // unicorn
    (codes::U_1F42F.data.0, ROSE),  // tiger
    (codes::U_1F42E.data.0, PEACH), // cow
    (codes::U_1F414.data.0, LILAC), // chicken
    (codes::U_1F40C.data.0, LIME),  // snail
    (codes::U_1F40D.data.0, LILAC), // snake
    (codes::U_1F420.data.0, SKY),   // fish
    (codes::U_1F992.data.0, CREAM), // giraffe
    (codes::U_1F99C.data.0, LEMON), // parrot
    (codes::U_1F99A.data.0, ROSE),  // peacock
    (codes::U_1F986.data.0, PEACH), // duck
    (codes::U_1F42B.data.0, MINT),  // camel
    (codes::U_1F987.data.0, LILAC), // bat
    (codes::U_1F41B.data.0, LIME),  // caterpillar
    (codes::U_1F42C.data.0, PEACH), // dolphin
];

/// Animals to a row of a sheet.
const ACROSS: usize = 6;
/// Keeps a sheet within the 2,048 pixels that every graphics card takes.
const LARGEST: f32 = 336.0;
/// Enough for a cover, a board, and both boards after a race.
const SIZES_KEPT: usize = 4;

/// One texture for all animals at one size, so that a board is one draw call. Each is drawn when first shown.
#[derive(Clone)]
struct Sheet {
    pixels: u16,
    texture: TextureHandle,
    drawn: [bool; ANIMALS.len()],
}

/// A custom board may have more faces than there are animals. They come round again, and the tile adds a number.
pub(super) fn is_repeat(face: Face) -> bool {
    usize::from(face) > ANIMALS.len()
}

fn index(face: Face) -> usize {
    usize::from(face.saturating_sub(1)) % ANIMALS.len()
}

pub(super) fn tile_color(face: Face) -> Color32 {
    ANIMALS[index(face)].1
}

/// Paints an animal `side` points across, pixel for pixel if `scale` is 1.
pub(super) fn paint(painter: &Painter, face: Face, centre: Pos2, side: f32, scale: f32) {
    let (index, density) = (index(face), painter.pixels_per_point());
    let pixels = (side * density).round().max(1.0);
    let sheet = sheet_with(painter.ctx(), index, pixels.min(LARGEST) as u16);
    let size = Vec2::splat(pixels * scale);
    let corner = (centre * density - size / 2.0).round();
    let [left, top] = sheet.place(index).map(|at| at as f32);
    let uv = Rect::from_min_size(pos2(left, top), Vec2::splat(sheet.pixels.into()));
    let sheet_side = sheet.texture.resolution_vec2().x;
    painter.image(
        sheet.texture.id(),
        Rect::from_min_size(corner, size) / density,
        uv / sheet_side,
        Color32::WHITE,
    );
}

fn sheet_with(ctx: &Context, index: usize, pixels: u16) -> Sheet {
    let id = Id::unique("animal sheets");
    let mut sheets: Vec<Sheet> = ctx.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    let found = sheets.iter().position(|sheet| sheet.pixels == pixels);
    let mut sheet = found.map_or_else(|| Sheet::new(ctx, pixels), |at| sheets.remove(at));
    sheet.draw(index);
    sheets.insert(0, sheet.clone());
    sheets.truncate(SIZES_KEPT);
    ctx.data_mut(|data| data.insert_temp(id, sheets));
    sheet
}

impl Sheet {
    fn new(ctx: &Context, pixels: u16) -> Self {
        let blank = ColorImage::filled([ACROSS * (usize::from(pixels) + 2); 2], Color32::TRANSPARENT);
        let texture = ctx.load_texture("animals", blank, TextureOptions::LINEAR);
        Self { pixels, texture, drawn: [false; ANIMALS.len()] }
    }

    /// A clear pixel all round keeps neighbours from bleeding in while an animal shrinks.
    fn place(&self, index: usize) -> [usize; 2] {
        [index % ACROSS, index / ACROSS].map(|nth| nth * (usize::from(self.pixels) + 2) + 1)
    }

    fn draw(&mut self, index: usize) {
        if !std::mem::replace(&mut self.drawn[index], true)
            && let Some(picture) = svg::rasterise(ANIMALS[index].0, self.pixels)
        {
            self.texture.set_partial(self.place(index), picture, TextureOptions::LINEAR);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_animal_is_drawn_in_full_and_unlike_every_other() {
        let pictures = ANIMALS.map(|(svg, _)| svg::rasterise(svg, 24).unwrap().pixels().to_vec());
        for (nth, picture) in pictures.iter().enumerate() {
            assert!(picture.iter().filter(|pixel| pixel.is_opaque()).count() > 60, "face {}", nth + 1);
            for (other, earlier) in pictures[..nth].iter().enumerate() {
                let apart = |(a, b): &(&Color32, &Color32)| (0..4).any(|part| a[part].abs_diff(b[part]) > 60);
                let differing = picture.iter().zip(earlier).filter(apart).count();
                assert!(differing > 24 * 24 / 4, "faces {} and {}: {differing}", other + 1, nth + 1);
            }
        }
    }
}
