CREATE TABLE "files" (
	"sha256" text PRIMARY KEY NOT NULL,
	"size_bytes" bigint NOT NULL,
	"store" text NOT NULL,
	"key" text NOT NULL,
	"temporary" boolean DEFAULT false NOT NULL,
	"stored_at" timestamp with time zone DEFAULT now() NOT NULL,
	"unused_since" timestamp with time zone
);--> statement-breakpoint
CREATE TABLE "stray_copies" (
	"key" text PRIMARY KEY NOT NULL,
	"store" text NOT NULL,
	"remove_after" timestamp with time zone NOT NULL
);--> statement-breakpoint
CREATE TABLE "file_chunks" (
	"key" text NOT NULL,
	"start" bigint NOT NULL,
	"content" "bytea" NOT NULL,
	CONSTRAINT "file_chunks_key_start_pk" PRIMARY KEY("key","start")
);--> statement-breakpoint
CREATE TABLE "bucket_claim" (
	"single" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"installation" uuid DEFAULT gen_random_uuid() NOT NULL,
	"token" uuid DEFAULT gen_random_uuid() NOT NULL
);--> statement-breakpoint
-- Left uncompressed, a range of a chunk is read without the rest of it.
ALTER TABLE "file_chunks" ALTER COLUMN "content" SET STORAGE EXTERNAL;--> statement-breakpoint
INSERT INTO "files" ("sha256", "size_bytes", "store", "key")
SELECT "sha256", "size_bytes", 'database', "sha256" FROM "packs" ON CONFLICT DO NOTHING;--> statement-breakpoint
INSERT INTO "file_chunks" ("key", "start", "content")
SELECT "sha256", "start", "content" FROM "pack_parts" JOIN "packs" ON "id" = "pack_id" ON CONFLICT DO NOTHING;--> statement-breakpoint
DROP TABLE "pack_parts";--> statement-breakpoint
WITH "added" AS (
	INSERT INTO "file_chunks" ("key", "start", "content")
	SELECT encode(sha256("jpeg"), 'hex'), 0, "jpeg" FROM "pictures", LATERAL (VALUES ("full"), ("thumbnail")) "sizes" ("jpeg")
	ON CONFLICT DO NOTHING RETURNING "key", octet_length("content") AS "size_bytes")
INSERT INTO "files" ("sha256", "size_bytes", "store", "key") SELECT "key", "size_bytes", 'database', "key" FROM "added";--> statement-breakpoint
-- A change of type rewrites the table and so frees its space, which dropping the columns would not.
ALTER TABLE "pictures"
	ALTER COLUMN "full" SET DATA TYPE text USING encode(sha256("full"), 'hex'),
	ALTER COLUMN "thumbnail" SET DATA TYPE text USING encode(sha256("thumbnail"), 'hex');--> statement-breakpoint
ALTER TABLE "pictures" ADD CONSTRAINT "pictures_full_files_sha256_fk" FOREIGN KEY ("full") REFERENCES "public"."files"("sha256") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "pictures_full" ON "pictures" USING btree ("full");--> statement-breakpoint
ALTER TABLE "pictures" ADD CONSTRAINT "pictures_thumbnail_files_sha256_fk" FOREIGN KEY ("thumbnail") REFERENCES "public"."files"("sha256") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "pictures_thumbnail" ON "pictures" USING btree ("thumbnail");--> statement-breakpoint
ALTER TABLE "packs" ADD CONSTRAINT "packs_sha256_files_sha256_fk" FOREIGN KEY ("sha256") REFERENCES "public"."files"("sha256") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "packs_file" ON "packs" USING btree ("sha256");
