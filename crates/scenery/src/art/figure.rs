//! Assembles a figure from its parts.

use fyrd_tabletop::look::{Armor, Body, Look, Mount, Weapon};
use glam::{Affine2, Vec2, vec2};

use super::drawing::{Drawing, Raster, about, scaled, turned};
use super::finish::Finish;
use super::pose::Limb;
use super::{Art, DENSITY, Pose, dye, mount, outfit, part::Part};
use crate::color::{ramp, rgb, to_bytes};
use crate::picture::Picture;

const NECK: Vec2 = vec2(0.0, -30.0);
const HIPS: Vec2 = vec2(0.0, -15.0);
const PORTRAIT: usize = 192;

impl Art {
    /// A figure that faces right, outlined, with its shadow. There are three variants.
    pub fn figure(&self, look: Look, side: usize, pose: Pose, variant: u8) -> Picture {
        let rig = Rig::new(look, side, pose, variant);
        let raster = rig.rasterise(self, rig.size() * DENSITY);
        let finish = if pose == Pose::Fallen { Finish::OUTLINED } else { Finish::FIGURE };
        finish.apply(&raster, DENSITY)
    }

    /// The figure on sky and grass, 192 pixels square, for the unit card.
    pub fn portrait(&self, look: Look, side: usize) -> Picture {
        let rig = Rig::new(look, side, Pose::Stand, 0);
        let (zoom, feet) = match (look.mount, look.wings) {
            (Some(Mount::Horse), false) => (2.45, vec2(92.0, 180.0)),
            (Some(Mount::Wolf), false) => (2.8, vec2(96.0, 176.0)),
            (Some(_), _) => (2.4, vec2(106.0, 178.0)),
            (None, true) => (3.0, vec2(112.0, 176.0)),
            (None, false) => (3.15 / rig.build.y.max(0.85), vec2(96.0, 178.0)),
        };
        let mut rgba = Vec::with_capacity(PORTRAIT * PORTRAIT * 4);
        for i in 0..PORTRAIT * PORTRAIT {
            let (x, y) = ((i % PORTRAIT) as f32, (i / PORTRAIT) as f32);
            let below = |line: f32| ramp(-0.8, 0.8, y - line);
            let grass = rgb(0xa9b654).lerp(rgb(0x6f9440), ramp(140.0, 192.0, y));
            let color = rgb(0x6f9fcc)
                .lerp(rgb(0xe2ecdc), y / 150.0)
                .lerp(rgb(0x86a894), below(122.0 + 9.0 * (x / 31.0).sin()))
                .lerp(grass, below(143.0 + 4.0 * (x / 50.0 + 2.0).sin()));
            rgba.extend(to_bytes(color).into_iter().chain([255]));
        }
        Finish::STANDING.apply(&rig.rasterise(self, zoom), zoom).stamp(&mut rgba, PORTRAIT, feet);
        let size = PORTRAIT as u32;
        Picture { width: size, height: size, rgba, origin: feet, density: zoom / rig.size() }
    }
}

struct Rig {
    look: Look,
    side: usize,
    pose: Pose,
    variant: usize,
    /// Breadth and height of the body against a human's. Heads and weapons keep their shape.
    build: Vec2,
}

impl Rig {
    fn new(look: Look, side: usize, pose: Pose, variant: u8) -> Rig {
        let build = match look.body {
            Body::Elf => vec2(0.9, 1.08),
            Body::Dwarf => vec2(1.2, 0.72),
            Body::Orc | Body::Giant => vec2(1.22, 1.03),
            Body::Goblin => vec2(0.82, 0.66),
            _ => Vec2::ONE,
        };
        Rig { look, side, pose, variant: usize::from(variant % 3), build }
    }

    /// World units per unit of the sheets.
    fn size(&self) -> f32 {
        let size = if self.look.mount.is_some() { 0.84 } else { 0.91 };
        size * if self.look.body == Body::Giant { 1.7 } else { 1.0 }
    }

    fn rasterise(&self, art: &Art, zoom: f32) -> Raster {
        let mut drawing = Drawing::new(art);
        match (self.pose, self.look.mount) {
            (Pose::Fallen, _) => self.fallen(&mut drawing),
            (_, Some(mount)) => self.rider(&mut drawing, mount),
            (_, None) => self.on_foot(&mut drawing),
        }
        drawing.rasterise(zoom, |key| dye::figure(self.look, self.side, self.variant, key))
    }

    fn fallen(&self, drawing: &mut Drawing) {
        if let Some(mount) = self.look.mount {
            drawing.group(turned(vec2(4.0, 7.0), 0.0), |drawing| {
                mount::draw(drawing, mount, self.look, self.pose);
            });
        }
        for part in outfit::weapon(self.look, self.pose) {
            drawing.place(part, turned(vec2(-6.0, 4.0), 96.0) * scaled(0.8));
        }
        let lying = Affine2::from_scale(vec2(0.9, 0.78))
            * turned(vec2(20.0 * self.build.y, -2.0), [-88.0, -80.0, -97.0][self.variant]);
        drawing.group(lying, |drawing| self.on_foot(drawing));
    }

    fn rider(&self, drawing: &mut Drawing, mount: Mount) {
        let rear = if self.pose == Pose::Strike { -5.0 } else { 0.0 };
        let stature = if mount == Mount::Wolf { 0.88 } else { 1.0 };
        drawing.group(turned(Vec2::ZERO, rear) * scaled(stature), |drawing| {
            mount::draw(drawing, mount, self.look, self.pose);
            let saddle = vec2(-2.0, -31.0);
            let (color, width) = self.leg_style();
            let stirrup = saddle + vec2(3.0, 13.0) * self.build;
            let leg = [saddle, saddle + vec2(5.0, 6.0), stirrup, stirrup + vec2(3.0, 0.0)];
            drawing.limb(&leg, color, width);
            let seat = turned(saddle - HIPS * self.build, 0.0);
            drawing.group(seat * self.lean(), |drawing| self.upper_body(drawing));
        });
    }

    fn on_foot(&self, drawing: &mut Drawing) {
        let bob = if self.pose == Pose::StepB { -1.2 } else { 0.0 };
        let stance = turned(vec2(0.0, bob), 0.0) * self.lean();
        if self.look.wings && self.look.mount.is_none() {
            let wing = outfit::wing(self.look.body);
            let beat = stance * mount::wingbeat(vec2(-3.0, -24.0) * self.build, self.pose);
            // The fallen lie with their wings flat on the ground.
            let beat = if self.pose == Pose::Fallen {
                Affine2::from_scale(vec2(0.6, 1.0)) * beat
            } else {
                beat
            };
            drawing.place(wing, beat * turned(vec2(3.0, -1.0), 28.0));
            drawing.place(wing, beat);
        }
        let build = Affine2::from_scale(self.build);
        match self.look.body {
            Body::Merfolk => drawing.place(Part::FishTail, build),
            Body::Wraith if outfit::torso(self.look) == Part::Shroud => {}
            Body::Wraith => drawing.place(Part::Shroud, stance),
            _ => self.legs(drawing),
        }
        drawing.group(stance, |drawing| self.upper_body(drawing));
    }

    fn lean(&self) -> Affine2 {
        let stoop = match self.look.body {
            Body::Zombie | Body::Goblin | Body::Orc => 5.0,
            _ => 0.0,
        };
        let upright = matches!(self.look.weapon, Weapon::Bow | Weapon::Firearm | Weapon::Staff);
        let lean = self.pose.lean() * if upright && self.pose != Pose::Flee { 0.3 } else { 1.0 };
        about(HIPS * self.build, turned(Vec2::ZERO, lean + stoop))
    }

    fn leg_style(&self) -> (u32, f32) {
        match (self.look.armor, self.look.body) {
            (Armor::Plate, _) => (dye::STEEL, 3.6),
            (_, Body::Skeleton) => (dye::SKIN, 1.8),
            (_, Body::Giant | Body::Zombie | Body::Goblin | Body::Merfolk) => {
                (dye::SKIN, 3.4 * self.build.x)
            }
            _ => ([0x4a3c36, 0x54483a, 0x5a4232][self.variant], 3.6 * self.build.x),
        }
    }

    fn legs(&self, drawing: &mut Drawing) {
        let (color, width) = self.leg_style();
        let boot = if color == dye::SKIN { color } else { 0x3d2a1c };
        for (hip, [knee, foot]) in [-2.0, 2.0].into_iter().zip(self.pose.legs()) {
            let [hip, knee, foot] = [HIPS.with_x(hip), knee, foot].map(|joint| joint * self.build);
            drawing.limb(&[hip, knee, foot], color, width);
            drawing.limb(&[foot.lerp(knee, 0.3), foot, foot + vec2(2.4, 0.0)], boot, width - 0.6);
        }
    }

    fn arm(&self, drawing: &mut Drawing, shoulder: f32, [elbow, hand]: Limb) {
        let (color, width) = match (self.look.armor, outfit::torso(self.look)) {
            (Armor::Plate, _) => (dye::STEEL, 3.2),
            (_, Part::Ribs) => (dye::SKIN, 1.6),
            (_, Part::BareChest | Part::Rags) => (dye::SKIN, 3.0),
            (_, Part::Shroud) => (0x7f93a8, 3.6),
            (Armor::Robes, _) => (dye::SIDE, 4.4),
            (Armor::Cloth | Armor::Mail, _) => (dye::SIDE, 3.3),
        };
        let joints = [vec2(shoulder, -27.0), elbow, hand].map(|joint| joint * self.build);
        drawing.limb(&joints, color, width * self.build.x);
        drawing.knob(joints[2], dye::SKIN, 1.9);
    }

    fn upper_body(&self, drawing: &mut Drawing) {
        let (look, arms) = (self.look, self.pose.arms(self.look));
        let build = Affine2::from_scale(self.build);
        let shielded = outfit::carries_shield(look) && self.pose != Pose::Flee;
        // Bare bones and skin would show too little of the side.
        if matches!(outfit::torso(look), Part::Cuirass | Part::Ribs | Part::BareChest) {
            drawing.place(Part::Cape, build);
        }
        if look.weapon == Weapon::Bow {
            drawing.place(Part::Quiver, build);
        }
        if !shielded {
            self.arm(drawing, 4.0, arms.far);
        }
        drawing.place(outfit::torso(look), build);
        let head_size = if look.body == Body::Giant { 0.88 } else { 1.05 };
        let head = turned(NECK * self.build - NECK, 0.0) * about(NECK, scaled(head_size));
        drawing.group(head, |drawing| {
            outfit::head(look, self.side, self.variant).for_each(|part| drawing.part(part));
        });
        let kit = scaled(self.build.y.clamp(0.8, 1.0));
        if shielded {
            let size = scaled(if look.mount.is_some() { 0.82 } else { 1.0 });
            let at = turned(vec2(6.2, -20.0) * self.build, 0.0);
            drawing.place(outfit::shield(self.side), at * kit * size);
        }
        if !matches!(self.pose, Pose::Flee | Pose::Fallen) {
            let [_, hand] = if look.weapon == Weapon::Bow { arms.far } else { arms.near };
            let grip = turned(hand * self.build, arms.angle + [0.0, 3.0, -3.0][self.variant]);
            outfit::weapon(look, self.pose).for_each(|part| drawing.place(part, grip * kit));
        }
        self.arm(drawing, -4.5, arms.near);
    }
}
