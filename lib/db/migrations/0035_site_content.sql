CREATE TABLE "site_documents" (
	"key" text PRIMARY KEY NOT NULL,
	"version" integer NOT NULL,
	"value" jsonb,
	"saved_at" timestamp with time zone DEFAULT now() NOT NULL,
	"saved_by" text NOT NULL
);--> statement-breakpoint
CREATE TABLE "site_revisions" (
	"key" text NOT NULL,
	"version" integer NOT NULL,
	"value" jsonb,
	"saved_at" timestamp with time zone DEFAULT now() NOT NULL,
	"saved_by" text NOT NULL,
	"changed" text[] NOT NULL,
	CONSTRAINT "site_revisions_key_version_pk" PRIMARY KEY("key","version")
);--> statement-breakpoint
CREATE TABLE "site_pictures" (
	"sha256" text PRIMARY KEY NOT NULL,
	"format" text NOT NULL,
	"width" integer NOT NULL,
	"height" integer NOT NULL
);--> statement-breakpoint
CREATE TABLE "site_previews" (
	"person_id" text PRIMARY KEY NOT NULL,
	"value" jsonb NOT NULL
);--> statement-breakpoint
ALTER TABLE "site_pictures" ADD CONSTRAINT "site_pictures_sha256_files_sha256_fk" FOREIGN KEY ("sha256") REFERENCES "public"."files"("sha256") ON DELETE no action ON UPDATE no action;
