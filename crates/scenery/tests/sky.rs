//! The light follows the day, and weather tiles.

use fyrd_scenery::{Art, daylight};
use fyrd_tabletop::look::Weather::{self, *};
use glam::Vec3;

const WEATHERS: [Weather; 4] = [Clear, Rain, Snow, Fog];

fn tint(hour: f32, weather: Weather) -> Vec3 {
    daylight(hour, weather).tint.into()
}

#[test]
fn noon_is_white_evening_golden_and_night_blue() {
    assert_eq!((tint(12.0, Clear), daylight(12.0, Clear).night), (Vec3::ONE, 0.0));
    let (evening, night) = (tint(18.0, Clear), tint(1.0, Clear));
    assert!(evening.x > evening.y && evening.y > evening.z);
    assert!(night.z > night.x + 0.2 && daylight(1.0, Clear).night == 1.0);
    assert!(tint(12.0, Rain).max_element() < 1.0);
}

#[test]
fn the_light_never_jumps_or_gets_too_dark_to_read_over_several_days() {
    for weather in WEATHERS {
        for hour in (-240..720).map(|tenth| tenth as f32 / 10.0) {
            let now = tint(hour, weather);
            assert!(now.min_element() > 0.55 && now.max_element() <= 1.0, "{hour} {weather:?}");
            assert!(now.abs_diff_eq(tint(hour + 0.1, weather), 0.03), "{hour} {weather:?}");
            assert!(now.abs_diff_eq(tint(hour + 24.0, weather), 1e-3), "{hour} {weather:?}");
        }
    }
}

#[test]
fn veils_are_thin_and_have_no_seam() {
    assert!(Art::veil(Clear).is_none());
    for weather in [Rain, Snow, Fog] {
        let veil = Art::veil(weather).unwrap();
        assert_eq!((veil.width, veil.height), (512, 512));
        let alpha = |i: usize| veil.rgba[i * 4 + 3];
        let mean = (0..512 * 512).map(|i| f32::from(alpha(i))).sum::<f32>() / 512.0 / 512.0;
        assert!((1.0..90.0).contains(&mean), "{weather:?} is {mean} thick");
        for (across, along) in [(1usize, 512), (512, 1)] {
            let step = |line: usize| -> u32 {
                let pair =
                    |i: usize| [line, (line + 1) % 512].map(|at| alpha(at * across + i * along));
                (0..512).map(pair).map(|[a, b]| u32::from(a.abs_diff(b))).sum()
            };
            assert!(Some(step(511)) <= (0..511).map(step).max(), "{weather:?}");
        }
    }
}
