/** Teams, drivers and nationalities. A name that the games spell in several ways has one label. */
import { codes } from './codes.ts';

/** A season's cars in a later game: each label with the season's year. */
const season = (year: number, teams: string): string => teams.replace(/\S+/g, `$&_${year}`);

export const TEAM = codes({
  2018: {
    0: 'mercedes ferrari red_bull_racing williams force_india renault toro_rosso haas mclaren sauber',
    10: 'mclaren_1988 mclaren_1991 williams_1992 ferrari_1995 williams_1996 mclaren_1998 ferrari_2002 ferrari_2004',
    18: 'renault_2006 ferrari_2007 mclaren_2008 red_bull_2010 ferrari_1976',
    34: 'mclaren_1976 lotus_1972 ferrari_1979 mclaren_1982 williams_2003 brawn_2009 lotus_1978',
  },
  2019: {
    4: 'racing_point',
    9: 'alfa_romeo',
    23: 'art_grand_prix campos_vexatec_racing carlin charouz_racing_system dams russian_time mp_motorsport pertamina',
    31: 'mclaren_1990 trident bwt_arden',
    42: season(2019, 'art_gp campos carlin sauber_junior_charouz dams uni_virtuosi mp_motorsport prema trident arden'),
    63: 'ferrari_1990 mclaren_2010 ferrari_2010',
  },
  2020: {
    6: 'alpha_tauri',
    41: 'f1_generic',
    53: 'benetton_1994 benetton_1995 ferrari_2000 jordan_1991',
    255: 'my_team',
  },
  2021: {
    4: 'aston_martin alpine',
    70: season(2020, 'art_gp campos carlin charouz dams uni_virtuosi mp_motorsport prema trident bwt hitech'),
    85: season(2020, 'mercedes ferrari red_bull williams racing_point renault alpha_tauri haas mclaren alfa_romeo'),
    106: season(2021, 'prema uni_virtuosi carlin hitech art_gp mp_motorsport charouz dams campos bwt trident'),
    255: '-',
  },
  2022: {
    95: 'aston_martin_db11_v12 aston_martin_vantage_f1_edition aston_martin_vantage_safety_car ferrari_f8_tributo',
    99: 'ferrari_roma mclaren_720s mclaren_artura mercedes_amg_gt_black_series_safety_car mercedes_amg_gtr_pro',
    104: 'f1_custom_team',
    117: 'mercedes_amg_gt_black_series',
    118: season(2022, 'prema virtuosi carlin hitech art_gp mp_motorsport charouz dams campos'),
    127: season(2022, 'van_amersfoort_racing trident'),
  },
  2023: {
    118: season(2022, 'mercedes ferrari red_bull_racing williams aston_martin alpine alpha_tauri haas mclaren'),
    127: 'alfa_romeo_2022 konnersport_2022 konnersport',
    130: season(2022, 'prema virtuosi carlin mp_motorsport charouz dams campos van_amersfoort_racing trident'),
    139: season(2022, 'hitech art_gp'),
  },
  2024: {
    6: 'rb',
    9: 'sauber',
    143: season(2023, 'art_gp campos carlin phm dams hitech mp_motorsport prema trident van_amersfoort_racing'),
    153: 'virtuosi_2023',
  },
  2025: {
    142: 'apxgp_2024',
    154: 'apxgp_2025 konnersport_2024',
    158: season(2024, 'art_gp campos rodin_motorsport aix_racing dams hitech mp_motorsport prema trident'),
    167: season(2024, 'van_amersfoort_racing invicta'),
    185: season(2024, 'mercedes ferrari red_bull_racing williams aston_martin alpine rb haas mclaren sauber'),
  },
  2026: {
    465: season(2025, 'art_gp campos rodin_motorsport aix_racing dams hitech mp_motorsport prema trident'),
    474: season(2025, 'van_amersfoort_racing invicta'),
    476: season(2026, 'mercedes ferrari red_bull_racing williams aston_martin alpine rb haas mclaren audi cadillac'),
  },
});

export const DRIVER = codes({
  2018: {
    0: 'carlos_sainz - daniel_ricciardo fernando_alonso - - kimi_raikkonen lewis_hamilton marcus_ericsson',
    9: 'max_verstappen nico_hulkenberg kevin_magnussen romain_grosjean sebastian_vettel sergio_perez valtteri_bottas',
    17: 'esteban_ocon stoffel_vandoorne lance_stroll arron_barnes martin_giles alex_murray lucas_roth igor_correia',
    25: 'sophie_levasseur jonas_schiffer alain_forest jay_letourneau esto_saari yasar_atiyeh callisto_calabresi',
    32: 'naota_izumi howard_clarke wilheim_kaufmann marie_laursen flavio_nieves peter_belousov klimek_michalski',
    39: 'santiago_moreno benjamin_coppens noah_visser gert_waldmuller julian_quesada daniel_jones',
    58: 'charles_leclerc pierre_gasly brendon_hartley sergey_sirotkin',
    69: 'ruben_meijer rashid_nair jack_tremblay',
  },
  2019: {
    1: 'daniil_kvyat',
    45: 'artem_markelov tadasuke_makino sean_gelael nyck_de_vries jack_aitken george_russell maximilian_gunther',
    52: 'nirei_fukuzumi luca_ghiotto lando_norris sergio_sette_camara louis_deletraz antonio_fuoco',
    62: 'alexander_albon nicholas_latifi dorian_boccolacci niko_kari roberto_merhi arjun_maini alessio_lorandi',
    74: 'antonio_giovinazzi robert_kubica - - nobuharu_matsushita nikita_mazepin guanyu_zhou mick_schumacher',
    82: 'callum_ilott juan_manuel_correa jordan_king mahaveer_raghunathan tatiana_calderon anthoine_hubert',
    88: 'giuliano_alesi ralph_boschung',
  },
  2021: {
    4: 'felipe_massa',
    72: 'devon_butler lukas_weber',
    76: 'alain_prost ayrton_senna',
    90: 'michael_schumacher dan_ticktum marcus_armstrong christian_lundgaard yuki_tsunoda jehan_daruvala',
    96: 'guilherme_samaia pedro_piquet felipe_drugovich robert_shwartzman roy_nissany marino_sato aidan_jackson',
    103: 'casper_akkerman',
    109: 'jenson_button david_coulthard nico_rosberg oscar_piastri liam_lawson juri_vips theo_pourchaire',
    116: 'richard_verschoor lirim_zendeli david_beckmann gianluca_petecof matteo_nannini alessio_deledda',
    122: 'bent_viscaal enzo_fittipaldi',
  },
  2022: {
    125: 'mark_webber jacques_villeneuve jake_hughes frederik_vesti olli_caldwell logan_sargeant cem_bolukbasi',
    132: 'ayumu_iwasa clement_novalak dennis_hauger calan_williams jack_doohan amaury_cordeel mika_hakkinen',
  },
  2023: {
    127: 'callie_mayer noah_bell jake_hughes frederik_vesti olli_caldwell logan_sargeant cem_bolukbasi',
    134: 'ayumu_iwasa clement_novalak',
    138: 'dennis_hauger calan_williams jamie_chadwick kamui_kobayashi pastor_maldonado mika_hakkinen nigel_mansell',
  },
  2024: {
    145: 'zane_maloney victor_martins oliver_bearman jak_crawford isack_hadjar arthur_leclerc brad_benavides',
    152: 'roman_stanek kush_maini james_hunt juan_pablo_montoya brendon_leigh david_tonizza jarno_opmeer',
    159: 'lucas_blakeley',
  },
  2025: {
    34: 'lars_kaufmann',
    160: 'paul_aron gabriel_bortoleto franco_colapinto taylor_barnard joshua_durksen andrea_kimi_antonelli',
    166: 'ritomo_miyata rafael_villagomez zak_osullivan pepe_marti sonny_hayes joshua_pearce callum_voisin',
    173: 'matias_zagazeta nikola_tsolov tim_tramnitz',
    185: 'luca_cortez',
  },
  2026: {
    186: 'luke_browning cian_shields arvid_lindblad dino_beganovic leonardo_fornaroli oliver_goethe gabriele_mini',
    193: 'sebastian_montoya alexander_dunne max_esterson sami_meguetounif john_bennett',
  },
});

const NORTHERN_IRISH_TO_SWISS = `northern_irish norwegian omani pakistani panamanian paraguayan peruvian polish
  portuguese qatari romanian russian salvadoran saudi scottish serbian singaporean slovakian slovenian south_korean
  south_african spanish swedish swiss`;
const THAI_TO_VENEZUELAN = 'thai turkish uruguayan ukrainian venezuelan';

export const NATIONALITY = codes({
  2018: {
    1: 'american argentinean australian austrian azerbaijani bahraini belgian bolivian brazilian british bulgarian',
    12: 'cameroonian canadian chilean chinese colombian costa_rican croatian cypriot czech danish dutch ecuadorian',
    24: 'english emirian estonian finnish french german ghanaian greek guatemalan honduran hong_konger hungarian',
    36: 'icelander indian indonesian irish israeli italian jamaican japanese jordanian kuwaiti latvian lebanese',
    48: 'lithuanian luxembourger malaysian maltese mexican monegasque new_zealander nicaraguan north_korean',
    57: `${NORTHERN_IRISH_TO_SWISS} taiwanese ${THAI_TO_VENEZUELAN} welsh`,
  },
  2019: { 81: `${THAI_TO_VENEZUELAN} welsh -` },
  2020: { 87: 'barbadian vietnamese' },
  2021: { 56: `${NORTHERN_IRISH_TO_SWISS} ${THAI_TO_VENEZUELAN} barbadian welsh vietnamese -` },
  2024: { 88: 'algerian bosnian filipino' },
});

export const PLATFORM = codes({ 2023: { 1: 'steam - playstation xbox - origin', 255: 'unknown' } });
