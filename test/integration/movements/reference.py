"""The movement views, worked out from a dataset's tables with pandas, shapely and pyproj, by the rules of docs/query.md."""
import json
import pathlib

import numpy as np
import pandas as pd
import shapely
from pyproj import Geod

SPHERE = Geod(a=6371008.8, b=6371008.8)
KNOT = 1852 / 3600
COPY_SECONDS, MAX_KNOTS, MAX_ERROR_METRES = 5, 60, 500
TRACK_GAP, FLIGHT_GAP, STAY_GAP = 1800, 1800, 12 * 3600
STOP_SECONDS, STOP_METRES = 600, 200


def metres(a, b):
    return SPHERE.inv(a.longitude, a.latitude, b.longitude, b.latitude)[2]


def seconds(a, b):
    return (b.received_at - a.received_at).total_seconds()


def agree(a, b):
    return metres(a, b) <= MAX_ERROR_METRES + MAX_KNOTS * KNOT * abs(seconds(a, b))


def runs(fixes, belongs):
    """Splits a list wherever an item does not belong with the one before."""
    found = []
    for fix in fixes:
        if not found or not belongs(found[-1][-1], fix):
            found.append([])
        found[-1].append(fix)
    return found


def line(fixes):
    return shapely.LineString([(fix.longitude, fix.latitude) for fix in fixes]).wkb if len(fixes) > 1 else None


def without_copies(positions):
    def is_copy(a, b):
        same_place = (a.mmsi, a.latitude, a.longitude) == (b.mmsi, b.latitude, b.longitude)
        return same_place and seconds(a, b) <= (1 if a.source == b.source else COPY_SECONDS)

    ordered = positions.sort_values(["mmsi", "latitude", "longitude", "received_at", "source"])
    kept, period = [], 2 * COPY_SECONDS
    for run in runs(ordered.itertuples(), is_copy):
        firsts = [same[0] for same in runs(run, lambda a, b: a.received_at.timestamp() // period == b.received_at.timestamp() // period)]
        kept += [fix.Index for fix in firsts if fix is run[0] or seconds(run[0], fix) >= period]
    return positions.loc[kept]


def is_outlier(fixes, i):
    here = fixes[i]
    before, after = fixes[max(i - 2, 0) : i][::-1], fixes[i + 1 : i + 3]
    in_track = [side for side in (before, after) if side and abs(seconds(here, side[0])) <= TRACK_GAP]
    if any(agree(here, side[0]) for side in in_track):
        return False
    if before and after and agree(before[0], after[0]) and not agree(here, before[0]) and not agree(here, after[0]):
        return not all(len(side) == 2 and agree(here, side[1]) for side in (before, after))
    return any(
        len(judges) == 2 and agree(*judges) and not any(agree(here, judge) for judge in judges)
        for judges, other in ((before, after), (after, before))
        if not any(other is side for side in in_track)
    )


def stops(fixes):
    periods = []
    for i, here in enumerate(fixes):
        def last_within(limit):
            return [fix for fix in fixes[i:] if seconds(here, fix) <= limit][-1]

        later = last_within(STOP_SECONDS)
        if seconds(here, later) == 0 and i + 1 < len(fixes):
            later = fixes[i + 1]
        allowed = STOP_METRES * min(1, max(0.5, seconds(here, later) / STOP_SECONDS))
        is_still = metres(here, later) <= allowed and metres(here, last_within(STOP_SECONDS / 2)) <= STOP_METRES
        if later is not here and is_still and seconds(here, later) <= STAY_GAP:
            periods.append((here, later))
    joined = runs(periods, lambda a, b: b[0].received_at <= a[1].received_at)
    return [run for run in joined if seconds(run[0][0], run[-1][1]) >= STOP_SECONDS]


def visits(fixes, zones, gap, **vehicle):
    for name, shape in zones.items():
        def inside(fix):
            return shapely.intersects_xy(shape, fix.longitude, fix.latitude)

        for run in runs(fixes, lambda a, b: inside(a) == inside(b) and seconds(a, b) <= gap):
            if inside(run[0]):
                yield dict(zone=name, **vehicle, entered_at=run[0].received_at, left_at=run[-1].received_at, positions=len(run))


def ship_rows(dataset, zones, shared):
    positions = pd.read_parquet(dataset / "ais_positions").dropna(subset=["received_at", "latitude", "longitude"])
    positions = positions[positions.message_type.isin([1, 2, 3, 18, 19, 27]) & ~positions.mmsi.isin(shared)]
    positions = positions[["mmsi", "received_at", "latitude", "longitude"]].assign(source=positions.source.astype(object).fillna("~"))
    names = pd.read_parquet(dataset / "ais_static").dropna(subset="name").sort_values(["received_at", "name"], na_position="first")
    names = {mmsi: list(zip(heard.received_at, heard.name)) for mmsi, heard in names.groupby("mmsi")}
    ordered = without_copies(positions).sort_values(["mmsi", "received_at", "latitude", "longitude"])
    for fixes in runs(ordered.itertuples(), lambda a, b: a.mmsi == b.mmsi):
        mmsi, sound = fixes[0].mmsi, []
        heard = names.get(mmsi, [(pd.NaT, None)])
        for i, fix in enumerate(fixes):
            known = [name for time, name in heard if not time > fix.received_at]
            first = [name for time, name in heard if time == heard[0][0]]
            row = dict(mmsi=mmsi, received_at=fix.received_at, latitude=fix.latitude, longitude=fix.longitude)
            row.update(name=(known or first)[-1], is_outlier=is_outlier(fixes, i))
            if sound:
                step, time = metres(sound[-1], fix), seconds(sound[-1], fix)
                row.update(distance_metres=step, seconds_since_previous=time, implied_speed_knots=step / time / KNOT if time else None)
            if not row["is_outlier"]:
                sound.append(fix)
            yield "ais_tracks", row
        for track in runs(fixes, lambda a, b: seconds(a, b) <= TRACK_GAP):
            if kept := [fix for fix in track if fix in sound]:
                length = SPHERE.line_length([fix.longitude for fix in kept], [fix.latitude for fix in kept])
                times = dict(started_at=kept[0].received_at, ended_at=kept[-1].received_at)
                yield "ais_track_lines", dict(mmsi=mmsi, **times, positions=len(kept), length_metres=length, geometry=line(kept))
        for stop in stops(sound):
            latitude = np.mean([here.latitude for here, _ in stop])
            yield "ais_stops", dict(mmsi=mmsi, started_at=stop[0][0].received_at, ended_at=stop[-1][1].received_at, latitude=latitude)
        yield from (("zone_visits", visit) for visit in visits(sound, zones, STAY_GAP, mmsi=mmsi))


def aircraft_rows(dataset, zones):
    """No input here has an aircraft that takes a new callsign on the ground."""
    messages = pd.read_parquet(dataset / "adsb_messages").dropna(subset=["received_at", "icao"])
    messages = messages[~messages.kind.isin(["sta", "sel", "clk"])].sort_values(["icao", "received_at", "input_offset"])
    for flight in runs(messages.itertuples(), lambda a, b: a.icao == b.icao and seconds(a, b) <= FLIGHT_GAP):
        frame = messages.loc[[message.Index for message in flight]]
        fixes = list(frame.dropna(subset=["latitude", "longitude"]).itertuples())
        vehicle = dict(icao=flight[0].icao, callsign=[None, *frame.callsign.dropna()][-1])
        times = dict(first_heard_at=frame.received_at.min(), last_heard_at=frame.received_at.max())
        counts = dict(max_altitude_feet=frame.altitude_feet.astype(float).max(), messages=len(frame), positions=len(fixes))
        yield "adsb_flights", dict(**vehicle, **times, **counts, geometry=line(fixes))
        yield from (("zone_visits", visit) for visit in visits(fixes, zones, FLIGHT_GAP, **vehicle))


def compare(folder):
    """Holds the views' files in a folder to the dataset beside them. Gives the number of rows of each."""
    folder = pathlib.Path(folder)
    features = json.loads((folder / "zones.geojson").read_text())["features"]
    zones = {feature["properties"]["name"]: shapely.geometry.shape(feature["geometry"]) for feature in features}
    views = {path.stem: pd.read_parquet(path) for path in folder.glob("*.parquet")}
    if (vessels := views.pop("ais_vessels", None)) is not None:
        rows = list(ship_rows(folder / "dataset", zones, vessels.mmsi[vessels.is_shared_mmsi]))
    else:
        rows = list(aircraft_rows(folder / "dataset", zones))
    for view, actual in views.items():
        expected = pd.DataFrame([row for name, row in rows if name == view])
        assert len(actual) == len(expected), f"{view} has {len(actual)} rows, not {len(expected)}"
        if len(expected):
            keys = [name for name in expected if name in ("zone", "mmsi", "icao", "latitude", "longitude") or name.endswith("_at")]
            actual, expected = (frame[list(expected)].sort_values(keys, ignore_index=True) for frame in (actual, expected))
            actual, expected = (frame.astype(object).where(frame.notna(), np.nan) for frame in (actual, expected))
            pd.testing.assert_frame_equal(actual, expected, rtol=1e-9, atol=1e-5, obj=view)
    return {view: len(frame) for view, frame in views.items()}
