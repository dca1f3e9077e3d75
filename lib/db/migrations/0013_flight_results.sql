CREATE TABLE "skipped_rows" (
	"import_id" integer PRIMARY KEY NOT NULL,
	"flight_id" integer NOT NULL,
	"missing" integer NOT NULL,
	"waived" integer DEFAULT 0 NOT NULL,
	"waived_by" text,
	"waived_at" timestamp with time zone,
	"reason" text
);
--> statement-breakpoint
ALTER TABLE "flights" ADD COLUMN "carried" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "flights" ADD COLUMN "results_lapsed_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "skipped_rows" ADD CONSTRAINT "skipped_rows_import_id_imports_id_fk" FOREIGN KEY ("import_id") REFERENCES "public"."imports"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "skipped_rows" ADD CONSTRAINT "skipped_rows_flight_id_flights_id_fk" FOREIGN KEY ("flight_id") REFERENCES "public"."flights"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "skipped_rows_flight" ON "skipped_rows" USING btree ("flight_id");