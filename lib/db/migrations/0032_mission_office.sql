ALTER TABLE "missions" ADD COLUMN "client" text;--> statement-breakpoint
ALTER TABLE "missions" ADD COLUMN "funder" text;--> statement-breakpoint
ALTER TABLE "missions" ADD COLUMN "region" text;--> statement-breakpoint
ALTER TABLE "missions" ADD COLUMN "archived_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "missions" ADD COLUMN "published_at" timestamp with time zone;--> statement-breakpoint
CREATE INDEX "findings_waiting" ON "findings" USING btree ("mission_id") WHERE stands or state = 'queued';--> statement-breakpoint
CREATE INDEX "enquiries_new" ON "enquiries" USING btree ("received_at") WHERE state = 'new';
