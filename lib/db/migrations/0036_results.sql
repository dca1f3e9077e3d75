CREATE TABLE "surveyed_ground" (
	"zone_id" integer PRIMARY KEY NOT NULL,
	"inputs" text NOT NULL,
	"ground" json NOT NULL,
	"areas" json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "region_totals" (
	"missions" text PRIMARY KEY NOT NULL,
	"revisions" bigint NOT NULL,
	"surveyed_m2" double precision NOT NULL,
	"finds" integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE "surveyed_ground" ADD CONSTRAINT "surveyed_ground_zone_id_zones_id_fk" FOREIGN KEY ("zone_id") REFERENCES "public"."zones"("id") ON DELETE cascade ON UPDATE no action;
