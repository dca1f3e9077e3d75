ALTER TABLE "flights" ADD COLUMN "layer_ids" integer[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "layers" ADD COLUMN "waiver" json;
