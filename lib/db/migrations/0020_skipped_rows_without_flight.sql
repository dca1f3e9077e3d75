ALTER TABLE "skipped_rows" ALTER COLUMN "flight_id" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "skipped_rows" ADD COLUMN "first_missing" integer[];