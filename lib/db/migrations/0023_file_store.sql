CREATE TABLE "files" ("sha256" text PRIMARY KEY NOT NULL, "size_bytes" bigint NOT NULL);--> statement-breakpoint
CREATE TABLE "file_chunks" ("sha256" text NOT NULL REFERENCES "files" ON DELETE cascade, "start" bigint NOT NULL, "content" bytea NOT NULL, PRIMARY KEY ("sha256", "start"));
