// The form loads this file in the browser, so it imports nothing.

export const enquiryLimits = {
  name: 200,
  email: 254,
  phone: 40,
  place: 500,
  message: 5000,
  bodyBytes: 65_536,
} as const;

/** Of the field in a survey request. Anyone may send one, so they are far below an import's. */
export const fieldLimits = {
  fileBytes: 1_048_576,
  /** Of a request that holds a field. */
  bodyBytes: 262_144,
  corners: 5000,
  parts: 200,
  acrossKm: 100,
} as const;

export const enquirySources = ['contact', 'client-portal', 'survey-request'] as const;
export type EnquirySource = (typeof enquirySources)[number];

export const enquiryStates = ['new', 'handled', 'spam'] as const;

export type EnquiryField = 'name' | 'email' | 'phone' | 'place' | 'message';
