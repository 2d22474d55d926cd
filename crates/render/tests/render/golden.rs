//! Each `golden/*.json` shows one drawing rule, and the PNG beside it is how that must look.
//!
//! `UPDATE_GOLDEN=1` writes the pictures anew. Look at each one before committing it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use easel_document::notation::color::Rgba;
use easel_render::Format;
use image::{RgbaImage, imageops};

use crate::support::{Sketch, decode, poppler, svg_pixels};

/// A pixel differs when a channel is off by more than `channel`; up to `share` of the pixels may.
struct Tolerance {
    channel: u8,
    share: f64,
}

#[test]
fn every_rule_draws_like_its_picture() {
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        rules()
            .for_each(|(path, sketch)| sketch.pixels().save(path.with_extension("png")).unwrap());
    }
    assert_all_alike("png", &Tolerance { channel: 8, share: 0.0002 }, Sketch::pixels);
}

#[test]
fn another_reader_draws_the_svg_alike() {
    assert_all_alike("svg", &Tolerance { channel: 48, share: 0.004 }, |sketch| {
        svg_pixels(&sketch.svg())
    });
}

#[test]
fn another_reader_draws_the_pdf_alike() {
    assert_all_alike("pdf", &Tolerance { channel: 96, share: 0.012 }, |sketch| {
        // The pages go back where their artboards stand. Poppler snaps thin shapes to pixels, so it draws large.
        let pdf = sketch.file(Format::Pdf);
        let mut sheet = sketch.pixels();
        for (index, rect) in sketch.document.slides().map(|artboard| artboard.rect()).enumerate() {
            let page = decode(&poppler(
                "pdftoppm",
                &["-png", "-r", "288", "-singlefile", "-f", &(index + 1).to_string()],
                &pdf,
                &[],
            ));
            imageops::replace(
                &mut sheet,
                &imageops::thumbnail(&page, rect.w as u32, rect.h as u32),
                rect.x as i64,
                rect.y as i64,
            );
        }
        sheet
    });
}

fn rules() -> impl Iterator<Item = (PathBuf, Sketch)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/render/golden");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "json")).map(|path| {
        let sketch = Sketch::new(serde_json::from_slice(&fs::read(&path).unwrap()).unwrap());
        (path, sketch)
    })
}

/// A failure leaves expected, difference and actual side by side.
fn assert_all_alike(format: &str, tolerance: &Tolerance, draw: impl Fn(&Sketch) -> RgbaImage) {
    let (mut failures, mut compared) = (Vec::new(), 0);
    for (path, sketch) in rules() {
        let (expected, actual) =
            (decode(&fs::read(path.with_extension("png")).unwrap()), draw(&sketch));
        assert_eq!(actual.dimensions(), expected.dimensions(), "{}", path.display());
        let (width, height) = expected.dimensions();
        let mut sheet = RgbaImage::new(width * 3, height);
        let mut differing = 0;
        for ((x, y, one), other) in expected.enumerate_pixels().zip(actual.pixels()) {
            if one != other
                && on_white(one)
                    .iter()
                    .zip(on_white(other))
                    .any(|(a, b)| a.abs_diff(b) > tolerance.channel)
            {
                sheet.put_pixel(width + x, y, image::Rgba([255, 0, 0, 255]));
                differing += 1;
            }
        }
        compared += 1;
        if f64::from(differing) > tolerance.share * f64::from(width * height) {
            imageops::replace(&mut sheet, &expected, 0, 0);
            imageops::replace(&mut sheet, &actual, i64::from(width) * 2, 0);
            let saved = Path::new(env!("CARGO_TARGET_TMPDIR"))
                .join(format!("{}-{format}.png", path.file_stem().unwrap().display()));
            sheet.save(&saved).unwrap();
            failures.push(format!("{differing} pixels differ: {}", saved.display()));
        }
    }
    assert!(compared > 0 && failures.is_empty(), "{failures:#?}");
}

fn on_white(&image::Rgba([r, g, b, a]): &image::Rgba<u8>) -> [u8; 3] {
    let Rgba { r, g, b, .. } = Rgba { r, g, b, a }.over(Rgba::WHITE);
    [r, g, b]
}
