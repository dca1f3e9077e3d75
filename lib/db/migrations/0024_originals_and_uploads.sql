CREATE TABLE "originals" (
	"id" text PRIMARY KEY NOT NULL,
	"mission_id" integer NOT NULL,
	"kind" text NOT NULL,
	"filename" text NOT NULL,
	"sha256" text NOT NULL,
	"flight_id" integer,
	"import_id" integer,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"created_by" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "originals" ADD CONSTRAINT "originals_mission_id_missions_id_fk" FOREIGN KEY ("mission_id") REFERENCES "public"."missions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "originals" ADD CONSTRAINT "originals_sha256_files_sha256_fk" FOREIGN KEY ("sha256") REFERENCES "public"."files"("sha256") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "originals_mission" ON "originals" USING btree ("mission_id");--> statement-breakpoint
CREATE INDEX "originals_file" ON "originals" USING btree ("sha256");--> statement-breakpoint
DELETE FROM "uploads" WHERE "expires_at" < now();--> statement-breakpoint
ALTER TABLE "uploads" ALTER COLUMN "size_bytes" SET DATA TYPE bigint;--> statement-breakpoint
ALTER TABLE "upload_parts" ADD COLUMN "sha256" text;--> statement-breakpoint
UPDATE "upload_parts" SET "sha256" = encode(sha256("content"), 'hex');--> statement-breakpoint
WITH "added" AS (
	INSERT INTO "files" ("sha256", "size_bytes", "store", "key", "temporary")
	SELECT DISTINCT "sha256", octet_length("content"), 'database', "sha256", true FROM "upload_parts"
	ON CONFLICT DO NOTHING RETURNING "sha256"
)
INSERT INTO "file_chunks" ("key", "start", "content")
SELECT "sha256", 0, "content" FROM "upload_parts" JOIN "added" USING ("sha256") ON CONFLICT DO NOTHING;--> statement-breakpoint
ALTER TABLE "upload_parts" ALTER COLUMN "sha256" SET NOT NULL;--> statement-breakpoint
ALTER TABLE "upload_parts" DROP COLUMN "content";--> statement-breakpoint
ALTER TABLE "upload_parts" ADD CONSTRAINT "upload_parts_sha256_files_sha256_fk" FOREIGN KEY ("sha256") REFERENCES "public"."files"("sha256") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "upload_parts_file" ON "upload_parts" USING btree ("sha256");
