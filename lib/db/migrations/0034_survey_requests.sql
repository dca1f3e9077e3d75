ALTER TABLE "enquiries" ADD COLUMN "phone" text;--> statement-breakpoint
ALTER TABLE "enquiries" ADD COLUMN "place" text;--> statement-breakpoint
ALTER TABLE "enquiries" ADD COLUMN "field" json;--> statement-breakpoint
ALTER TABLE "enquiries" ADD COLUMN "mission_id" integer;--> statement-breakpoint
ALTER TABLE "enquiries" ADD CONSTRAINT "enquiries_mission_id_missions_id_fk" FOREIGN KEY ("mission_id") REFERENCES "public"."missions"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "enquiries" ADD CONSTRAINT "enquiries_mission_id_unique" UNIQUE("mission_id");
