ALTER TABLE "tracks" ADD COLUMN "fixes_sha256" text;--> statement-breakpoint
ALTER TABLE "tracks" ADD COLUMN "options" json;--> statement-breakpoint
-- A file of fixes is blocks, each with its size before it. A stored track is one block.
UPDATE "tracks" SET "fixes_sha256" = encode(sha256(int4send(length("fixes")) || "fixes"), 'hex');--> statement-breakpoint
INSERT INTO "files" ("sha256", "size_bytes", "store", "key")
  SELECT "fixes_sha256", 4 + length("fixes"), 'database', "fixes_sha256" FROM "tracks"
  ON CONFLICT DO NOTHING;--> statement-breakpoint
INSERT INTO "file_chunks" ("key", "start", "content")
  SELECT "fixes_sha256", "start", substring("whole" FROM "start" + 1 FOR 1048576)
  FROM (SELECT "fixes_sha256", int4send(length("fixes")) || "fixes" AS "whole" FROM "tracks" OFFSET 0) AS "stored",
    generate_series(0, length("whole") - 1, 1048576) AS "start"
  ON CONFLICT DO NOTHING;--> statement-breakpoint
ALTER TABLE "tracks" ALTER COLUMN "fixes_sha256" SET NOT NULL;--> statement-breakpoint
ALTER TABLE "tracks" DROP COLUMN "fixes";--> statement-breakpoint
ALTER TABLE "tracks" ADD CONSTRAINT "tracks_fixes_sha256_files_sha256_fk" FOREIGN KEY ("fixes_sha256") REFERENCES "public"."files"("sha256") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "tracks_fixes" ON "tracks" USING btree ("fixes_sha256");
