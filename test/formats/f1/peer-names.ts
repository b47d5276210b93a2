/** How the two parsers of the corpus name and spell what we read. Names are compared without case or separators. */

export const squash = (name) =>
  name
    .replace(/^m_/, '')
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '');

const pairs = (text) =>
  new Map(
    text
      .split(/\s+/)
      .filter(Boolean)
      .map((pair) => pair.split('=')),
  );

/** A peer's field, or `table.field`, and our column without its unit. Fields that we name alike are not listed. */
export const COLUMNS = pairs(`
  frameidentifier=frame overallframeidentifier=overall_frame caridx=car_index vehicleidx=car_index
  gforcelateral=lateral gforcelongitudinal=longitudinal gforcevertical=vertical
  orientationyaw=yaw orientationpitch=pitch orientationroll=roll
  worldforwarddirx=world_forward_x worldforwarddiry=world_forward_y worldforwarddirz=world_forward_z
  worldrightdirx=world_right_x worldrightdiry=world_right_y worldrightdirz=world_right_z
  wheelslipratio=wheel_slip wheellatforce=wheel_lateral_force wheellongforce=wheel_longitudinal_force
  wheelvertforce=wheel_vertical_force heightofcogaboveground=centre_of_gravity_height
  trackid=track era=formula numweatherforecastsamples=num_weather_forecasts rainpercentage=rain
  tempunitsleadplayer=temperature_units_lead_player tempunitssecondaryplayer=temperature_units_secondary_player
  session.surfacetype=surface_simulation tyretemperaturemode=tyre_temperature_simulation
  pitlanetyresim=pit_lane_tyre_simulation mpunsafepitrelease=multiplayer_unsafe_pit_release
  mpoffforgriefing=multiplayer_off_for_griefing safetycarsetting=safety_car_frequency
  redflagssetting=red_flag_frequency affectslicenselevelsolo=affects_licence_level_solo
  affectslicenselevelmp=affects_licence_level_multiplayer weekendstructure=session_type
  sector2lapdistancestart=sector_2_start sector3lapdistancestart=sector_3_start
  numactiveaerozonesfull=num_active_aero_full_zones numactiveaerozonespartial=num_active_aero_partial_zones
  dynamicracinglinehivis=dynamic_racing_line_high_visibility
  currentlapnum=lap_number lapnum=lap_number bestlapnum=best_lap_number bestlaptimelapnum=best_lap_number
  bestoverallsector1time=best_sector_1_time bestoverallsector2time=best_sector_2_time
  bestoverallsector3time=best_sector_3_time bestoverallsector1lapnum=best_sector_1_lap_number
  bestoverallsector2lapnum=best_sector_2_lap_number bestoverallsector3lapnum=best_sector_3_lap_number
  bestsector1lapnum=best_sector_1_lap_number bestsector2lapnum=best_sector_2_lap_number
  bestsector3lapnum=best_sector_3_lap_number warnings=total_warnings
  numunserveddrivethroughpens=num_unserved_drive_through_penalties
  numunservedstopgopens=num_unserved_stop_go_penalties pitlanetimeinlane=pit_lane_time pitstoptimer=pit_stop_time
  pitstopshouldservepen=pit_stop_should_serve_penalty timetrialpbcaridx=time_trial_personal_best_car_index
  timetrialrivalcaridx=time_trial_rival_car_index
  eventstringcode=event_code event.speed=trap_speed event.time=penalty_time buttonstatus=player_buttons
  othervehicleidx=other_car_index overallfastestinsession=is_overall_fastest driverfastestinsession=is_driver_fastest
  isoverallfastestinsession=is_overall_fastest isdriverfastestinsession=is_driver_fastest
  fastestvehicleidxinsession=fastest_car_index fastestspeedinsession=fastest_speed
  flashbackframeidentifier=flashback_frame overtakingvehicleidx=car_index beingovertakenvehicleidx=other_car_index
  vehicle1idx=car_index vehicle2idx=other_car_index eventtype=safety_car_event
  numactivecars=num_cars driverid=driver teamid=team yourtelemetry=telemetry_public telemetrysetting=telemetry_public
  carnumber=race_number onthrottle=differential_on_throttle offthrottle=differential_off_throttle
  rearlefttyrepressure=tyre_pressure_rear_left rearrighttyrepressure=tyre_pressure_rear_right
  frontlefttyrepressure=tyre_pressure_front_left frontrighttyrepressure=tyre_pressure_front_right
  fronttyrepressure=tyre_pressure_front_left,tyre_pressure_front_right
  reartyrepressure=tyre_pressure_rear_left,tyre_pressure_rear_right nextfrontwingvalue=player_next_front_wing
  drs=drs_open revlightsbitvalue=rev_lights_bits brakestemperature=brake_temperature
  tyressurfacetemperature=tyre_surface_temperature tyresinnertemperature=tyre_inner_temperature
  tyrespressure=tyre_pressure surfacetype=surface mfdpanelindex=player_mfd_panel_index
  mfdpanelindexsecondaryplayer=secondary_player_mfd_panel_index mfdpanelindexsecondary=secondary_player_mfd_panel_index
  suggestedgear=player_suggested_gear pitlimiterstatus=pit_limiter_on tyreswear=tyre_wear tyresdamage=tyre_damage
  brakesdamage=brake_damage tyrecompound=actual_compound actualtyrecompound=actual_compound
  visualtyrecompound=visual_compound tyreactualcompound=actual_compound tyrevisualcompound=visual_compound
  tyresagelaps=tyre_age_laps vehiclefiaflags=fia_flag ersharvestedlimitperlap=ers_harvest_limit_per_lap
  position=car_position penaltiestime=penalties tyrestintsactual=actual_compound tyrestintsvisual=visual_compound
  tyrestintsendlaps=end_lap_number endlap=end_lap_number fittedidx=fitted_set_index fittedindex=fitted_set_index
  available=is_available fitted=is_fitted lifespan=life_span_laps usablelife=usable_life_laps lapdeltatime=lap_delta
  time_trial.tractioncontrol=traction_control_on time_trial.gearboxassist=gearbox_assist_on time_trial.isvalid=lap_valid
  lapstart=first_lap_index 2026regulations=regulations_2026
`);

/** Others' words for our labels. `null` is for a peer's name for a code that the specification does not list. */
export const SPELLINGS = pairs(`
  p1=practice1 p2=practice2 p3=practice3 shortp=shortpractice q1=qualifying1 q2=qualifying2 q3=qualifying3
  shortq=shortqualifying osq=oneshotqualifying r=race r2=race2 r3=race3 practicequalifying=practiceandqualifying
  nosafetycar=none fullsafetycar=full virtualsafetycar=virtual formationlapsafetycar=formationlap
  manualsuggestedgear=manualandsuggestedgear storymodebrakingpoint=storymode sakhirbahrain=sakhir bakuazerbaijan=baku
  redbull=redbullracing f1genericcar=f1generic custom=f1customteam rb=rb2026 inters=inter public=true restricted=false
  temperatureup=up temperaturedown=down notemperaturechange=nochange
  argentinian=argentinean ghanian=ghanaian portguese=portuguese ukranian=ukrainian
  ayumaiwasa=ayumuiwasa clementnovolak=clementnovalak guanyazhou=guanyuzhou guilianoalesi=giulianoalesi
  gulhermesamaia=guilhermesamaia naotaizum=naotaizumi nicohulkenburg=nicohulkenberg
  robertschwartzman=robertshwartzman stoffelvandorne=stoffelvandoorne
  invalidunknown=null unknown=null unspecified=null na=null myteam=null drivercareer26=null
`);

/** The peers' fields that no column is compared with, and why. */
export const UNCOMPARED = [
  [/str$/, 'the peer spells a time that is compared as a number'],
  [/^packetid$/, 'it chooses the table, which is compared'],
  [/^lapdatacount$/, 'the peer counts its own list'],
  [/^car_setups\.isvalid$/, "the peer's own guess, which is not in the packet"],
  [/^ersmaxcapacity$/, "the peer's own constant, which is not in the packet"],
];
