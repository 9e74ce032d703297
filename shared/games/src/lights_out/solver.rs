//! The shortest solution, by chasing the lights down the board.
//!
//! The order of presses makes no difference and a second press of a cell undoes the first, so a
//! solution is a set of cells. Once the top row's presses are chosen, a light that is still on
//! there can only be put out from the cell below it. That settles the second row's presses, and so
//! on down. Trying all 32 choices for the top row therefore finds every solution.

use super::{Lights, Press, SIDE};

/// `None` if no presses put the lights out.
pub(super) fn shortest(lights: Lights) -> Option<Vec<Press>> {
    (0..1 << SIDE).filter_map(|top_row| chase(lights, top_row)).min_by_key(Vec::len)
}

/// `top_row` has a bit for each cell of the top row that is pressed.
fn chase(mut lights: Lights, top_row: u32) -> Option<Vec<Press>> {
    let mut presses = Vec::new();
    for cell in Press::all() {
        let is_needed = match cell.row.checked_sub(1) {
            None => top_row >> cell.col & 1 == 1,
            Some(above) => lights.is_lit(Press::new(above, cell.col)),
        };
        if is_needed {
            lights = lights.pressed(cell);
            presses.push(cell);
        }
    }
    lights.is_dark().then_some(presses)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn a_full_board_takes_15_presses_and_a_lone_corner_cannot_be_solved() {
        assert_eq!(shortest(Lights::parse(&["*****"; SIDE]).unwrap()).unwrap().len(), 15);
        assert!(Lights::parse(&["*....", ".....", ".....", ".....", "....."]).is_err());
    }

    #[test]
    fn a_solution_works_and_is_no_longer_than_the_scramble() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for presses in (1..=SIDE * SIDE).cycle().take(500) {
            let lights = Lights::scrambled(presses, rng);
            let solution = shortest(lights).unwrap();
            assert!(solution.len() <= presses.min(15));
            assert!(solution.into_iter().fold(lights, Lights::pressed).is_dark());
        }
    }
}
