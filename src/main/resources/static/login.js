// Only a browser that has the login cookie can load this script, so it may go on to the dashboard. Going from "/" to
// "/#/runs/5" would load nothing, so that way leads through "/login".
location.replace((location.pathname === '/login' ? '/' : '/login') + location.hash);
