CREATE TABLE "ground_approvals" (
	"mission_id" integer PRIMARY KEY NOT NULL,
	"lat" double precision NOT NULL,
	"lon" double precision NOT NULL,
	"radius_km" double precision NOT NULL,
	"approved_by" text NOT NULL,
	"approved_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "mission_operators" (
	"mission_id" integer NOT NULL,
	"person_id" text NOT NULL,
	CONSTRAINT "mission_operators_person_id_mission_id_pk" PRIMARY KEY("person_id","mission_id")
);
--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "all_missions" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "dig_lists" ADD COLUMN "limited_to" text;--> statement-breakpoint
ALTER TABLE "ground_approvals" ADD CONSTRAINT "ground_approvals_mission_id_missions_id_fk" FOREIGN KEY ("mission_id") REFERENCES "public"."missions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mission_operators" ADD CONSTRAINT "mission_operators_mission_id_missions_id_fk" FOREIGN KEY ("mission_id") REFERENCES "public"."missions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mission_operators" ADD CONSTRAINT "mission_operators_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
-- Stored operators keep all missions. If one is limited later, they keep those that they made.
UPDATE "people" SET "all_missions" = true WHERE "role" = 'operator';--> statement-breakpoint
INSERT INTO "mission_operators" ("mission_id", "person_id")
SELECT DISTINCT "history"."mission_id", "people"."id" FROM "history" JOIN "people" ON "people"."email" = "history"."by"
WHERE "history"."action" = 'mission-created' AND "people"."role" = 'operator';
