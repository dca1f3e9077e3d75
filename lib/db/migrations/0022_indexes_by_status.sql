-- What the first format knew only as a flag is kept as the API having reported it with no flight.
UPDATE "detections" SET "also_reported_as" = '{"flightIds":[null]}'
WHERE "also_reported" AND "also_reported_as" IS NULL AND "import_id" IS NOT NULL;--> statement-breakpoint
DROP INDEX "detections_position";--> statement-breakpoint
DROP INDEX "targets_rank";--> statement-breakpoint
DROP INDEX "targets_position";--> statement-breakpoint
CREATE INDEX "detections_position" ON "detections" USING btree ("lat","lon","mission_id","target_id");--> statement-breakpoint
CREATE INDEX "targets_rank" ON "targets" USING btree ("mission_id",(case status when 'CONFIRMED' then 0 when 'UNREVIEWED' then 1 else 2 end),(-priority),"id");--> statement-breakpoint
CREATE INDEX "targets_position" ON "targets" USING btree ("lat","lon","mission_id","status","priority","id") WHERE cardinality(flight_ids) > 0 or worked_on;--> statement-breakpoint
ALTER TABLE "detections" DROP COLUMN "also_reported";