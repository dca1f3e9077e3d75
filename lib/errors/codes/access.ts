export const accessCodes = {} as const;
