/** Opens a page and waits for React to take it over, since a click before then does nothing. */
function open(path: string) {
  cy.visit(path);
  cy.get('next-route-announcer');
}

function send(name: string) {
  cy.get('[name=name]').type(name);
  cy.get('[name=email]').type('visitor@example.com');
  cy.get('[name=message]').type('We have a field to survey.');
  cy.get('form [type=submit]').click();
}

describe('a visitor', () => {
  it('goes from the home page to a service through the dropdown', () => {
    open('/');
    cy.contains('h1', 'AI Driven Sensor Fusion for Defense & Humanitarian Operations');
    cy.contains('header button', 'Services').click();
    cy.get('header a[href="/services/drone-detection"]:visible').click();
    cy.contains('h1', 'Drone Sensor Fusion System');
  });

  it('uses the slide-out menu on a phone', () => {
    cy.viewport(390, 844);
    open('/');
    cy.get('[aria-label="Open menu"]').click();
    cy.contains('dialog a', 'About Us').click();
    cy.location('pathname').should('equal', '/about');
    cy.get('dialog').should('not.have.attr', 'open');
  });

  it('sees eleven zones and a legend on the risk map', () => {
    open('/services/risk-mapping');
    cy.contains('legend', 'Contamination').scrollIntoView();
    cy.get('.leaflet-overlay-pane path').should('have.length', 11);
    cy.contains('tbody button', 'Kharkiv').click();
    cy.contains('.leaflet-tooltip', 'Kharkiv: High');
  });

  it('is told what is missing from an empty form', () => {
    open('/contact');
    cy.get('form [type=submit]').click();
    cy.contains('Please fill in name, email and your message.');
  });

  for (const [path, source] of [
    ['/contact', 'contact'],
    ['/login', 'client-portal'],
  ]) {
    it(`sends the form on ${path}`, () => {
      cy.intercept('POST', '/api/contact').as('enquiry');
      open(path);
      send('Test Visitor');
      cy.wait('@enquiry').its('request.body.source').should('equal', source);
      cy.contains('Request sent');
      cy.get('[name=name]').should('have.value', '');
    });
  }

  it('keeps what was typed when sending fails', () => {
    cy.intercept('POST', '/api/contact', { statusCode: 503, body: { message: 'Down' } });
    open('/contact');
    send('Test Visitor');
    cy.contains('Failed to send message. Please try again later.');
    cy.get('[name=name]').should('have.value', 'Test Visitor');
  });

  it('looks at the sample console and exits to the site', () => {
    open('/dashboard');
    cy.contains('Sample data');
    cy.contains('99.7%');
    cy.contains('a', 'Exit').click();
    cy.location('pathname').should('equal', '/');
  });

  it('finds the way home from a bad address', () => {
    cy.visit('/no-such-page', { failOnStatusCode: false });
    cy.contains('h1', 'Oops! Page not found');
    cy.contains('a', 'Return to Home').click();
    cy.location('pathname').should('equal', '/');
  });
});
