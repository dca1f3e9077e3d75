/** Lengths in characters, and the most links and people. The editor reads them too. */
export const companyLimits = { name: 60, person: 120, address: 300, social: 10, team: 50 };
