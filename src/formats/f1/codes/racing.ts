/** The enumerations of cars, tyres, results and penalties. */
import { codes } from './codes.ts';

export const RESULT_STATUS = codes({
  2018: { 0: 'invalid inactive active finished disqualified not_classified retired' },
  2021: { 4: 'did_not_finish disqualified not_classified retired' },
});

export const RESULT_REASON = codes(`invalid retired finished terminal_damage inactive not_enough_laps_completed
  black_flagged red_flagged mechanical_failure session_skipped session_simulated`);

export const TRACTION_CONTROL = codes('off medium full');

export const ERS_MODE = codes({
  2018: { 0: 'none low medium high overtake hotlap' },
  2020: { 1: 'medium overtake hotlap - -' },
  2021: { 2: 'hotlap overtake' },
  2026: { 3: 'boost' },
});

export const SURFACE = codes('tarmac rumble_strip concrete rock gravel mud sand grass water cobblestone metal ridged');

const OTHER_TYRES = 'inter wet classic_dry classic_wet f2_super_soft f2_soft f2_medium f2_hard f2_wet';

export const ACTUAL_COMPOUND = codes({
  2018: { 0: 'hyper_soft ultra_soft super_soft soft medium hard super_hard inter wet' },
  2019: { 0: '- - - - - - -', 7: OTHER_TYRES, 16: 'c5 c4 c3 c2 c1' },
  2023: { 21: 'c0' },
  2025: { 22: 'c6' },
});

export const VISUAL_COMPOUND = codes({
  2019: { 7: OTHER_TYRES, 16: 'soft medium hard' },
  2021: { 19: 'f2_super_soft f2_soft f2_medium f2_hard' },
});

export const PENALTY = codes(`drive_through stop_go grid_penalty penalty_reminder time_penalty warning disqualified
  removed_from_formation_lap parked_too_long_timer tyre_regulations this_lap_invalidated this_and_next_lap_invalidated
  this_lap_invalidated_without_reason this_and_next_lap_invalidated_without_reason this_and_previous_lap_invalidated
  this_and_previous_lap_invalidated_without_reason retired black_flag_timer`);

const RETIRED_TO_GEARBOX = `retired_mechanical_failure retired_terminally_damaged safety_car_falling_too_far_back
  black_flag_timer unserved_stop_go_penalty unserved_drive_through_penalty engine_component_change gearbox_change`;
const LEAGUE_TO_PITSTOP = 'league_grid_penalty retry_penalty illegal_time_gain mandatory_pitstop';

export const INFRINGEMENT = codes({
  2020: {
    0: 'blocking_by_slow_driving blocking_by_wrong_way_driving reversing_off_the_start_line big_collision',
    4: 'small_collision collision_failed_to_hand_back_position_single collision_failed_to_hand_back_position_multiple',
    7: 'corner_cutting_gained_time corner_cutting_overtake_single corner_cutting_overtake_multiple',
    10: 'crossed_pit_exit_lane ignoring_blue_flags ignoring_yellow_flags ignoring_drive_through',
    14: 'too_many_drive_throughs drive_through_reminder_serve_within_n_laps drive_through_reminder_serve_this_lap',
    17: 'pit_lane_speeding parked_for_too_long ignoring_tyre_regulations too_many_penalties multiple_warnings',
    22: 'approaching_disqualification tyre_regulations_select_single tyre_regulations_select_multiple',
    25: 'lap_invalidated_corner_cutting lap_invalidated_running_wide corner_cutting_ran_wide_gained_time_minor',
    28: 'corner_cutting_ran_wide_gained_time_significant corner_cutting_ran_wide_gained_time_extreme',
    30: 'lap_invalidated_wall_riding lap_invalidated_flashback_used lap_invalidated_reset_to_track',
    33: 'blocking_the_pitlane jump_start safety_car_to_car_collision safety_car_illegal_overtake',
    37: 'safety_car_exceeding_allowed_pace virtual_safety_car_exceeding_allowed_pace formation_lap_below_allowed_speed',
    40: `${RETIRED_TO_GEARBOX} ${LEAGUE_TO_PITSTOP}`,
  },
  2022: {
    40: `formation_lap_parking ${RETIRED_TO_GEARBOX} parc_ferme_change ${LEAGUE_TO_PITSTOP} attribute_assigned`,
  },
});
