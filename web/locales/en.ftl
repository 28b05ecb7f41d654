## Every page

not-emergency = Porchlight is not an emergency service, and gives no medical advice. In an emergency, call your emergency number.
fault = Porchlight could not do that just now. Please try again.
not-found = There is no such page.
to-front = Go to the front page
save = Save
time-zone = The home's time zone

## The front page

front-title = A light left on for someone who lives alone
front-lead = Door and motion sensors teach Porchlight her daily rhythm. There is no video and no audio.
front-asks = It asks her first
front-asks-how = When a day looks wrong, she is asked how she is. If she is fine, nobody is told. If she needs help or cannot be reached, her family is told why.
front-decides = She decides what others see
front-decides-how = She chooses how much each person sees, and can read who has looked and what was sent.

## Policies

privacy = Privacy
privacy-kept = This server keeps when each door and motion sensor fired, summaries of each day, check-ins, alerts, settings, and how to reach each person. It never receives video or audio. Each home is encrypted under its own key, which the server's operator holds.
privacy-shared = The resident chooses what each member sees. Every look and every message is in a log that she can read.
privacy-services = A message passes through the service that carries it, such as a phone company. An app that you link, such as Alexa+, receives what you ask it for. Nothing is sold, and nothing goes to Porchlight's makers.
privacy-erase = The resident can download everything, or erase it for good, at any time.
terms = Terms
terms-limits = It does not detect falls. It can take hours to notice trouble, and can miss it. Sensors, power, the internet and phones all fail. Do not rely on it where a failure could lead to injury or death.
terms-operator = This server is run by whoever installed it. The software is free, and comes with no warranty.

## Accounts

sign-in = Sign in
sign-out = Sign out
login = Sign-in name
login-new = Choose a sign-in name
password = Password
password-new = Choose a password of 10 or more characters
password-lost = Lost your password? Whoever runs this server can give you a link to choose a new one.
reset = A new password
reset-ends = This signs you out everywhere else, and unlinks your apps.
join = I have an invitation
join-code = Invite code
join-go = Join
start = Start a home
start-closed = New homes are started by whoever runs this server. Please ask them for an invitation.
start-resident = The first name of the person who lives there
start-by = Your own first name
start-by-hint = Leave this empty if you live there yourself.
start-language = The resident's language
start-go = Start
account = Your homes
no-home = You are not part of a home yet.
home-own = Your own home
home-of = { $it }'s home
hand-over = Invite { $it } to take charge
invitation = Invitation
export = Download everything
erase = Erase everything
erase-means = This erases all that Porchlight knows about you, at once and for good. Watching stops, and your circle is told.
erase-sure = I understand that this cannot be undone.
erase-keep = Keep it

## Linking an app

consent = Link an app
consent-title = Link { $it } to Porchlight?
consent-what = { $it } will be able to see and do what you can, in:
consent-hears = Its maker will receive the answers that you ask for, which may be about health and daily life. Anyone who can speak to your { $it } will act as you.
consent-read-only = Let it look and call for help, but change nothing
consent-allow = Link
consent-deny = Do not link
consent-other = Sign in as someone else
consent-unknown = This server does not know the app that sent you here, so nothing has been linked.
## Linking Ring

ring = Link Ring to a home
ring-what = Porchlight will keep when each door and motion sensor fires. It never receives video or audio. Which home are these sensors in?
ring-linked = Ring is linked. Devices found: { $it }. Next, check that each is in the right room.
ring-not-watching = Linked, but not watching: Ring shows no devices. None may have been chosen in Ring's app, the Ring plan may have ended, or Ring may not offer them in this country.
