ALTER TABLE "dig_lists" ALTER COLUMN "limited_to" SET DATA TYPE text[] USING array_remove(ARRAY["limited_to"], NULL);--> statement-breakpoint
ALTER TABLE "dig_lists" ALTER COLUMN "limited_to" SET DEFAULT '{}';--> statement-breakpoint
ALTER TABLE "dig_lists" ALTER COLUMN "limited_to" SET NOT NULL;--> statement-breakpoint
ALTER TABLE "dig_lists" ADD COLUMN "stopped_at" timestamp with time zone;
