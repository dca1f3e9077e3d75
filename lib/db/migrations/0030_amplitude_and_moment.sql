ALTER TABLE "detections" ADD COLUMN "amplitude_nt" double precision, ADD COLUMN "moment_am2" double precision,
	ADD COLUMN "may_be_several" boolean;--> statement-breakpoint
ALTER TABLE "targets" ADD COLUMN "amplitude_nt" double precision, ADD COLUMN "depth_m" double precision,
	ADD COLUMN "moment_am2" double precision;--> statement-breakpoint
-- A pick whose size is in an attribute such as `amplitude_nT` gets it in the field too. The attribute stays.
-- No searched text changes, so the trigger has nothing to do.
ALTER TABLE "detections" DISABLE TRIGGER detections_search_update;--> statement-breakpoint
WITH stated AS MATERIALIZED (
	SELECT d.id, a.key, a.value, a.place
	FROM detections d, json_each_text(d.attributes) WITH ORDINALITY a(key, value, place)
	WHERE d.attributes::text ~* '^\{.*(amp|anomaly|peak|moment|мпл[іи]туда|омент)'
), headings AS MATERIALIZED (
	SELECT key, plain ~ '^(est|estimated|fit|fitted|target|anomaly|signal|residual|magnetic|mag|max|peak){0,3}(amplitude|amplitud|ampl?|anomaly|peak|[Аа]мпл[іи]туда)(nt|н[Тт]л)$' AS is_amplitude,
		plain ~ '^(est|estimated|fit|fitted|total|magnetic|mag|dipole){0,3}(momento?|[Мм]омент)(am|[Аа]м)[2²]$' AS is_moment
	FROM (SELECT DISTINCT key FROM stated) k, lower(translate(key, ' _()[],.·*^-', '')) plain
), sizes AS (
	SELECT id, (array_agg(value ORDER BY place) FILTER (WHERE is_amplitude))[1] AS amplitude,
		(array_agg(value ORDER BY place) FILTER (WHERE is_moment))[1] AS moment
	FROM stated JOIN headings USING (key)
	WHERE (is_amplitude OR is_moment) AND value ~ '^[-+]?[0-9]{1,9}([.,][0-9]{1,20})?$'
	GROUP BY id
)
UPDATE detections d SET amplitude_nt = abs(replace(amplitude, ',', '.')::float8), moment_am2 = abs(replace(moment, ',', '.')::float8)
FROM sizes WHERE d.id = sizes.id;--> statement-breakpoint
ALTER TABLE "detections" ENABLE TRIGGER detections_search_update;--> statement-breakpoint
-- As `measuresOf` and `prioritise` work them out.
UPDATE targets t SET amplitude_nt = s.amplitude_nt, depth_m = s.depth_m, moment_am2 = s.moment_am2,
	priority = priority + CASE WHEN status IN ('UNREVIEWED', 'CONFIRMED')
		THEN 2 * width_bucket(coalesce(s.amplitude_nt, 0), '{5,10,20,50,100,200,500,1000}'::float8[]) ELSE 0 END
FROM (
	SELECT target_id, max(amplitude_nt) AS amplitude_nt,
		(array_agg(depth_m) FILTER (WHERE depth_m IS NOT NULL))[1] AS depth_m,
		(array_agg(moment_am2) FILTER (WHERE moment_am2 IS NOT NULL))[1] AS moment_am2
	FROM (
		SELECT target_id, amplitude_nt, depth_m, moment_am2 FROM detections
		WHERE coalesce(amplitude_nt, depth_m, moment_am2) IS NOT NULL
		ORDER BY target_id, amplitude_nt DESC NULLS LAST, moment_am2 DESC NULLS LAST, depth_m) d
	GROUP BY target_id) s
WHERE t.id = s.target_id;
