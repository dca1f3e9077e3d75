ALTER TABLE "findings" ADD COLUMN "search" text;--> statement-breakpoint
ALTER TABLE "trials" ADD COLUMN "missed_at_check" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "trials" ADD COLUMN "real_finds" text[] DEFAULT '{}' NOT NULL;