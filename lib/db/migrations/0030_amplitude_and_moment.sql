ALTER TABLE "detections" ADD COLUMN "amplitude_nt" double precision, ADD COLUMN "moment_am2" double precision,
  ADD COLUMN "may_be_several" boolean;--> statement-breakpoint
ALTER TABLE "targets" ADD COLUMN "amplitude_nt" double precision, ADD COLUMN "depth_m" double precision,
  ADD COLUMN "moment_am2" double precision;
