/** Every public page. Its name is its key in the `site.pages` and `meta` catalogues. */
export const pagePaths = {
  home: '/',
  services: '/services',
  droneDetection: '/services/drone-detection',
  riskMapping: '/services/risk-mapping',
  customSolutions: '/services/custom-solutions',
  exampleSurvey: '/example-survey',
  about: '/about',
  news: '/news',
  contact: '/contact',
  requestSurvey: '/request-survey',
  login: '/login',
  privacy: '/privacy',
  terms: '/terms',
} as const;

export type PageName = keyof typeof pagePaths;
export const pageNames = Object.keys(pagePaths) as PageName[];

export const services = ['droneDetection', 'riskMapping', 'customSolutions'] as const;
export type Service = (typeof services)[number];

export function isService(page: PageName): page is Service {
  return services.some((service) => service === page);
}

/** The pages from home down to this one. */
export function trailTo(page: PageName): PageName[] {
  if (page === 'home') return ['home'];
  return isService(page) ? ['home', 'services', page] : ['home', page];
}

export const servicePictures = {
  droneDetection: 'survey',
  riskMapping: 'risk',
  customSolutions: 'model',
} as const;
