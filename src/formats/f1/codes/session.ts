/** The enumerations of sessions and their settings. */
import { codes } from './codes.ts';

export const WEATHER = codes('clear light_cloud overcast light_rain heavy_rain storm');

export const SESSION_TYPE = codes({
  2018: {
    0: 'unknown practice_1 practice_2 practice_3 short_practice',
    5: 'qualifying_1 qualifying_2 qualifying_3 short_qualifying one_shot_qualifying race race_2 time_trial',
  },
  2021: { 12: 'race_3 time_trial' },
  2024: {
    10: 'sprint_shootout_1 sprint_shootout_2 sprint_shootout_3 short_sprint_shootout one_shot_sprint_shootout',
    15: 'race race_2 race_3 time_trial',
  },
});

export const TRACK = codes({
  2018: {
    0: 'melbourne paul_ricard shanghai sakhir catalunya monaco montreal silverstone hockenheim hungaroring',
    10: 'spa monza singapore suzuka abu_dhabi texas brazil austria sochi mexico',
    20: 'baku sakhir_short silverstone_short texas_short suzuka_short',
  },
  2020: { 25: 'hanoi zandvoort' },
  2021: { 27: 'imola portimao jeddah' },
  2022: { 30: 'miami' },
  2023: { 31: 'las_vegas losail' },
  2025: { 39: 'silverstone_reverse austria_reverse zandvoort_reverse' },
  2026: { 42: 'madrid' },
});

export const FORMULA = codes({
  2018: { 0: 'f1_modern f1_classic' },
  2019: { 2: 'f2 f1_generic' },
  2022: { 4: 'beta supercars esports f2_2021' },
  2024: { 8: 'f1_world f1_elimination' },
  2026: { 13: 'f1_26' },
});

export const GAME_MODE = codes({
  2022: {
    0: 'event_mode - - grand_prix - time_trial splitscreen online_custom online_league',
    11: 'career_invitational championship_invitational championship online_championship online_weekly_event',
    19: 'career_22 career_22_online',
    127: 'benchmark',
  },
  2023: { 4: 'grand_prix_23', 17: 'story_mode', 21: 'career_23 career_23_online' },
  2024: { 23: 'driver_career_24 career_24_online my_team_career_24 curated_career_24' },
  2025: { 27: 'my_team_career_25 driver_career_25 career_25_online challenge_career_25', 75: 'story_mode_apxgp' },
});

export const RULE_SET = codes({
  2022: {
    0: 'practice_and_qualifying race time_trial - time_attack - checkpoint_challenge',
    8: 'autocross drift average_speed_zone rival_duel',
  },
  2025: { 12: 'elimination' },
});

export const SAFETY_CAR = codes('none full virtual formation_lap');

/** -1 means unknown. */
export const FLAG = codes('none green blue yellow red');
