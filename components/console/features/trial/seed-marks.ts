import { colours } from '@/components/console/kit/map/palette';

/** A seed is inert, so none has a hazard's colour. Size and fill tell them apart too. */
export const seedMarks = {
  detected: { radius: 4, color: colours.accent, weight: 1, fillColor: colours.accent },
  dismissed: { radius: 6, color: colours.fault, weight: 2, fillColor: colours.ground },
  missed: { radius: 7, color: colours.ink, weight: 2, fillColor: colours.fault },
};
