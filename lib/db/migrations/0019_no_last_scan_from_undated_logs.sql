-- An undated log gave its zones the day of its upload as their last scan.
WITH dated AS (
  SELECT zone_id, max(ended_at) AS flown_at
  FROM zone_flights JOIN tracks USING (flight_id) GROUP BY zone_id HAVING bool_or(ended_at IS NULL)),
mended AS (
  UPDATE zones SET last_flown_at = flown_at
  FROM dated WHERE zone_id = zones.id AND last_flown_at IS DISTINCT FROM flown_at
  RETURNING mission_id)
UPDATE missions SET revision = revision + 1 WHERE id IN (SELECT mission_id FROM mended);
