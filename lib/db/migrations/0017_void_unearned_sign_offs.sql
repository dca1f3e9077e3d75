-- Rows that a flight's imports skipped. They are not missing if the same file followed, mended, or if
-- the flight has a detection with the row's ref, and uses no ref twice.
INSERT INTO skipped_rows (import_id, flight_id, missing)
SELECT i.id, i.flight_id, CASE
  WHEN EXISTS (
    SELECT FROM imports later
    WHERE later.flight_id = i.flight_id AND later.id > i.id AND later.undone_at IS NULL
      AND later.detections + later.zones + later.repeats + json_array_length(later.skipped)
        = i.detections + i.zones + i.repeats + json_array_length(i.skipped)
      AND NOT EXISTS (
        (SELECT id FROM detections WHERE flight_id = i.flight_id AND import_id = i.id
         UNION SELECT record_id FROM import_repeats WHERE kind = 'detection' AND import_id = i.id)
        EXCEPT SELECT record_id FROM import_repeats WHERE kind = 'detection' AND import_id = later.id))
  THEN 0
  WHEN (SELECT count(ref) > count(DISTINCT ref) FROM detections WHERE flight_id = i.flight_id)
  THEN json_array_length(i.skipped)
  ELSE json_array_length(i.skipped) - (
    SELECT count(*) FROM detections d
    WHERE d.flight_id = i.flight_id AND d.import_id IS DISTINCT FROM i.id
      AND d.id NOT IN (SELECT record_id FROM import_repeats WHERE kind = 'detection' AND import_id = i.id)
      AND ' (' || d.ref || ')' IN (SELECT one #>> '{at,values,suffix}' FROM json_array_elements(i.skipped) one))
  END
FROM imports i
WHERE i.flight_id IS NOT NULL AND i.undone_at IS NULL AND json_array_length(i.skipped) > 0
ON CONFLICT DO NOTHING;--> statement-breakpoint

-- A log that was replaced after the flight's last results may have added ground. The earlier log is gone.
WITH latest AS (
  SELECT flight_id,
         max(id) FILTER (WHERE action = 'track-added' AND details ->> 'replaced' = 'true') AS replaced,
         max(id) FILTER (WHERE action IN ('results-arrived', 'imported', 'import-given', 'detections-added')) AS results
  FROM history WHERE flight_id IS NOT NULL GROUP BY flight_id),
lapsed AS (
  UPDATE flights SET results_at = NULL, results_lapsed_at = clock_timestamp()
  FROM latest WHERE latest.flight_id = flights.id AND replaced > results AND results_at IS NOT NULL
  RETURNING id, mission_id),
noted AS (
  INSERT INTO history (mission_id, flight_id, at, by, action, details)
  SELECT mission_id, id, clock_timestamp(), '', 'results-undone', '{"cause":"log"}' FROM lapsed ORDER BY id)
UPDATE missions SET revision = revision + 1 WHERE id IN (SELECT mission_id FROM lapsed);--> statement-breakpoint

-- A circle touches a zone if it meets an edge, or if the zone holds one of its detections. A signed zone
-- holds no open one. `doubted` targets were closed by a finding that nobody accepted: because its rival was
-- set aside, or because two sheets that named no searcher were taken for one search.
WITH doubted AS (
  SELECT DISTINCT f.target_id FROM findings f JOIN findings rival ON rival.target_id = f.target_id AND rival.id <> f.id
  WHERE f.state = 'applied' AND f.outcome IN ('scrap', 'removed') AND f.decision IS NULL AND NOT f.settled
    AND ((rival.decision = 'set-aside' AND rival.decided_at > f.received_at AND rival.outcome <> 'ordnance')
      OR (rival.state = 'applied' AND rival.outcome IN ('scrap', 'removed') AND rival.outcome <> f.outcome
          AND rival.decision IS NULL AND NOT rival.settled AND rival.received_at <> f.received_at
          AND f.by = f.sent_by AND f.sent_by NOT IN (SELECT email FROM people WHERE role = 'team')))),
signed AS (
  SELECT id, mission_id, geometry::jsonb AS geometry, south, west, north, east,
         25 / 110000.0 AS up, 25 / 110000.0 / cosd(least(greatest(abs(south), abs(north)), 89.9)) AS across
  FROM zones WHERE signed_off_at IS NOT NULL),
circles AS (
  SELECT z.id AS zone_id, t.lat, t.lon, t.search_radius_m AS radius_m, t.status IN ('UNREVIEWED', 'CONFIRMED') AS is_open,
         111132.92 - 559.82 * cosd(2 * t.lat) AS north_m, 111412.84 * cosd(t.lat) - 93.5 * cosd(3 * t.lat) AS east_m
  FROM signed z, LATERAL (
    SELECT id FROM targets WHERE (cardinality(flight_ids) > 0 OR worked_on)
      AND lat BETWEEN z.south - up AND z.north + up AND lon BETWEEN z.west - across AND z.east + across
    UNION SELECT target_id FROM detections
      WHERE lat BETWEEN z.south - up AND z.north + up AND lon BETWEEN z.west - across AND z.east + across
    UNION SELECT id FROM targets WHERE search_radius_m > 25
      AND lat BETWEEN z.south - up * 800 AND z.north + up * 800
      AND lon BETWEEN z.west - across * search_radius_m / 20 AND z.east + across * search_radius_m / 20) near
  JOIN targets t ON t.id = near.id
   AND (t.status IN ('UNREVIEWED', 'CONFIRMED') OR t.id IN (SELECT target_id FROM doubted))),
edges AS (
  SELECT z.id AS zone_id, (corner ->> 0)::float8 AS lon, (corner ->> 1)::float8 AS lat,
         (lead(corner) OVER along ->> 0)::float8 AS next_lon, (lead(corner) OVER along ->> 1)::float8 AS next_lat
  FROM signed z,
       jsonb_path_query(geometry, (CASE geometry ->> 'type' WHEN 'Polygon' THEN 'strict $.coordinates[*]'
         ELSE 'strict $.coordinates[*][*]' END)::jsonpath) WITH ORDINALITY rings (ring, ring_number),
       jsonb_array_elements(ring) WITH ORDINALITY corners (corner, corner_number)
  WHERE z.id IN (SELECT zone_id FROM circles)
  WINDOW along AS (PARTITION BY z.id, ring_number ORDER BY corner_number)),
reached AS (
  SELECT zone_id, is_open FROM circles c JOIN edges e USING (zone_id)
  WHERE point(0, 0) <-> lseg(point((e.lon - c.lon) * east_m, (e.lat - c.lat) * north_m),
                             point((next_lon - c.lon) * east_m, (next_lat - c.lat) * north_m)) <= radius_m
  UNION
  SELECT zone_id, false FROM doubted JOIN detections d USING (target_id) JOIN zone_detections ON detection_id = d.id),
judged AS (
  SELECT z.id, CASE
    WHEN z.id IN (SELECT zone_id FROM reached WHERE is_open) THEN 'reach'
    WHEN z.id IN (SELECT zone_id FROM reached) THEN 'findings'
    WHEN EXISTS (SELECT FROM zone_flights link JOIN flights f ON f.id = link.flight_id
                 WHERE link.zone_id = z.id AND f.results_at IS NULL) THEN 'results'
    WHEN EXISTS (SELECT FROM skipped_rows s JOIN flights f ON f.id = s.flight_id
                 WHERE f.mission_id = z.mission_id AND s.missing > s.waived
                   AND (EXISTS (SELECT FROM zone_flights WHERE zone_id = z.id AND flight_id = f.id)
                        OR NOT EXISTS (SELECT FROM tracks WHERE flight_id = f.id))) THEN 'skipped'
    END AS cause
  FROM signed z),
voided AS (
  UPDATE zones SET signed_off_by = NULL, signed_off_at = NULL, version = version + 1
  FROM judged WHERE judged.id = zones.id AND cause IS NOT NULL
  RETURNING zones.id, mission_id, cause),
noted AS (
  INSERT INTO history (mission_id, zone_id, at, by, action, details)
  SELECT mission_id, id, clock_timestamp(), '', 'sign-off-voided', json_build_object('cause', cause)
  FROM voided ORDER BY id)
UPDATE missions SET revision = revision + 1 WHERE id IN (SELECT mission_id FROM voided);
