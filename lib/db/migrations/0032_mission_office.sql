ALTER TABLE "missions" ADD COLUMN "client" text;--> statement-breakpoint
ALTER TABLE "missions" ADD COLUMN "funder" text;--> statement-breakpoint
ALTER TABLE "missions" ADD COLUMN "region" text;--> statement-breakpoint
ALTER TABLE "missions" ADD COLUMN "archived_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "missions" ADD COLUMN "published_at" timestamp with time zone;
