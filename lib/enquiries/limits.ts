// The form loads this file in the browser, so it imports nothing.

export const enquiryLimits = { name: 200, email: 254, message: 5000, bodyBytes: 65_536 } as const;

export const enquirySources = ['contact', 'client-portal'] as const;
export type EnquirySource = (typeof enquirySources)[number];

export const enquiryStates = ['new', 'handled', 'spam'] as const;

export type EnquiryField = 'name' | 'email' | 'message';
