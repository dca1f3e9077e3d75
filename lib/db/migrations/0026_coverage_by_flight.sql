CREATE TABLE "unflown_ground" (
	"zone_id" integer NOT NULL,
	"sensor" text NOT NULL,
	"shape" text NOT NULL,
	"covers" text[] NOT NULL,
	"bands" "bytea" NOT NULL,
	CONSTRAINT "unflown_ground_zone_id_sensor_pk" PRIMARY KEY("zone_id","sensor")
);
--> statement-breakpoint
ALTER TABLE "gaps" ADD COLUMN "fingerprint" text;--> statement-breakpoint
ALTER TABLE "unflown_ground" ADD CONSTRAINT "unflown_ground_zone_id_zones_id_fk" FOREIGN KEY ("zone_id") REFERENCES "public"."zones"("id") ON DELETE cascade ON UPDATE no action;
