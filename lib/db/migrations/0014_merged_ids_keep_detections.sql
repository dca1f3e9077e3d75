ALTER TABLE "merged_targets" ADD COLUMN "detection_ids" bigint[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
CREATE INDEX "merged_targets_detections" ON "merged_targets" USING gin ("detection_ids");--> statement-breakpoint
-- A dig list or a finding tells which detections a merged id had. Where none does, it takes all that it
-- may have had: those of the target that it leads to, and those split off from that since the merge.
UPDATE merged_targets m SET detection_ids = coalesce(
  (SELECT array(SELECT json_array_elements_text(e.detection_ids)::bigint)
   FROM dig_list_entries e WHERE e.target_id = m.id ORDER BY e.list_id LIMIT 1),
  (SELECT array(SELECT json_array_elements_text(f.covers)::bigint)
   FROM findings f WHERE f.target_id = m.id ORDER BY f.number LIMIT 1),
  array(
    SELECT id FROM detections WHERE target_id = m.target_id
    UNION
    SELECT substr(json_array_elements_text(h.details->'detections'), 3)::bigint
    FROM history h
    WHERE h.action = 'target-split'
      AND h.target_id = any(array(SELECT id FROM merged_targets WHERE target_id = m.target_id) || m.target_id)
      AND NOT EXISTS (
        SELECT FROM history merge, json_array_elements_text(merge.details->'targets') merged (id)
        WHERE merge.target_id = m.target_id AND merge.action = 'targets-merged' AND merge.id > h.id
          AND substr(merged.id, 3)::bigint = m.id AND h.target_id <> m.id)))
WHERE m.detection_ids = '{}';--> statement-breakpoint
UPDATE merged_targets m SET target_id = home.target_id
FROM (SELECT DISTINCT ON (m.id) m.id, d.target_id
      FROM merged_targets m JOIN detections d ON d.id = any(m.detection_ids)
      ORDER BY m.id, d.status IN ('UNREVIEWED', 'CONFIRMED') DESC, d.target_id = m.target_id DESC, d.id) home
WHERE m.id = home.id AND m.target_id <> home.target_id;
