# Written by a language model, and not yet read by a native speaker.
# The reader is "usted", which takes the same verbs as "ella" and "él", so most sentences need no subject.
# A time brings its own article ("las 4 de la tarde"), and so does a day ("el lunes"): never put "de" or "a" before a day.
# $number follows "al". $names may be one person or several, so it is never the subject of a verb.

## Grammar

ella = { $who ->
    [you] usted
    [he] él
   *[she] ella
}
named = { $who ->
    [you] usted
   *[other] { $name }
}
Named = { $who ->
    [you] Usted
   *[other] { $name }
}
# The end of an adjective.
o = { $gender ->
    [he] o
   *[she] a
}
lo = { $gender ->
    [he] lo
   *[she] la
}
casa = { $who ->
    [you] su casa
   *[other] la casa de { $name }
}
datos = { $who ->
    [you] sus datos
   *[other] los datos de { $name }
}
permiso = { $who ->
    [you] su permiso
   *[other] el permiso de { $name }
}
press = { $by ->
    [call] Marque
   *[sms] Responda
}
nosign = { $sign ->
    [movement] No hay movimiento
   *[door] No se ha abierto ninguna puerta
}
attime = { $timed ->
    [1] {" "}a { $at }
   *[0] {""}
}
sincetime = { $timed ->
    [1] desde { $since }
   *[0] desde hace más de una hora
}

## Words

word-and = { $first } y { $last }
word-more = { $count } más
word-stop = .
word-you = Usted
word-operator = Quien administra el servidor
word-emergency-number = número de emergencias
word-simulated = { $text } (Es una simulación.)
word-degrees = { $celsius } °C ({ $fahrenheit } °F)

las = { $hour ->
    [1] la
   *[other] las
}
time-clock = { las } { $digits } { $part ->
    [small] de la madrugada
    [morning] de la mañana
    [night] de la noche
   *[other] de la tarde
}
time-hers = { $time } (hora de { casa })
time-on = { $time }{ $day ->
    [ayer] {" "}de ayer
   *[other] , { $day }
}
time-today = hoy
time-tomorrow = mañana
time-yesterday = ayer
weekday = { $weekday ->
    [1] lunes
    [2] martes
    [3] miércoles
    [4] jueves
    [5] viernes
    [6] sábado
   *[7] domingo
}
time-weekday = el { weekday }
month = { $month ->
    [1] enero
    [2] febrero
    [3] marzo
    [4] abril
    [5] mayo
    [6] junio
    [7] julio
    [8] agosto
    [9] septiembre
    [10] octubre
    [11] noviembre
   *[12] diciembre
}
time-date = el { $day } de { month }
time-minutes = { $count ->
    [1] un minuto
    [30] media hora
   *[other] { $count } minutos
}
time-hours = { $count ->
    [1] una hora
   *[other] { $count } horas
}
time-hours-and-a-half = { $count ->
    [1] una hora y media
   *[other] { $count } horas y media
}
time-times = { $count ->
    [0] cero veces
    [1] una vez
    [2] dos veces
   *[other] { $count } veces
}

place-bedroom = en el dormitorio
place-bathroom = en el baño
place-kitchen = en la cocina
place-living = en la sala
place-dining = en el comedor
place-hall = en el pasillo
place-office = en el estudio
place-front_door = en la puerta principal
place-back_door = en la puerta trasera
place-other = en otra habitación
place-home = en una habitación que { ella } usa
spot-bathroom = en el baño
spot-bed = en la cama
spot-chair = en su sillón

channel-call = por teléfono
channel-sms = por mensaje de texto
channel-ntfy = por notificación al teléfono
channel-email = por correo electrónico
channel-webhook = por webhook
channel-echo = por Echo
channel-satellite = por el asistente de voz
channel-speaker = por el altavoz
channel-app = por la aplicación de Home Assistant
channel-telegram = por Telegram
channel-simulated = por un teléfono simulado
channel-ending = { $way } (termina en { $ending })

level-essentials = solo el estado general y las alertas
level-rhythm = los horarios del día, sin las habitaciones
level-rooms = los horarios del día y las habitaciones

## Reasons

reason-still = { nosign } desde { $since }.
reason-still-room = { nosign } desde { $since }. La última señal fue { $place }.
reason-still-plain = No hay señales de { ella } desde hace más tiempo de lo habitual.
reason-out-of-bed = Se levantó de noche, a { $left }, y no ha vuelto a acostarse. No hay movimiento desde { $since }.
reason-out-of-bed-room = Está fuera de la cama desde { $left }. La última señal fue { $place }, a { $since }.
reason-mat-alone = Según el sensor de la cama, está fuera de la cama desde { $left }. Ningún otro sensor { lo } ha detectado desde entonces.
reason-up = Se levantó de noche, a { $left }, y no ha vuelto a acostarse. Desde entonces solo hay movimiento en un mismo sitio.
reason-up-room = Está fuera de la cama desde { $left }. La última señal fue { $place }, y no ha salido de ahí.
reason-stay = Está { $spot } desde { $since }.
reason-stay-somewhere = Está en el mismo sitio desde { $since }, más tiempo de lo habitual.
reason-stay-plain = Lleva en el mismo sitio más tiempo de lo habitual.
reason-stayed-in = No parece que haya salido.
reason-out = Salió a { $since } y no se { lo } ha visto volver.
reason-out-plain = Lleva fuera más tiempo de lo habitual.
reason-night-door = Se abrió una puerta exterior a { $since }, y después no hubo movimiento.
reason-night-door-plain = Puede que haya salido de noche, y no hay señales de { ella } desde entonces.
reason-never-seen = No hay señales de { ella } desde que empezó la vigilancia, a { $since }.
reason-unwatched = Parte de ese tiempo, hasta { $until }, la casa estuvo sin vigilancia.
reason-unwatched-plain = Parte de ese tiempo la casa estuvo sin vigilancia.
reason-partly-unseen = Un sensor no funciona, así que puede estar donde no se { lo } detecta.
reason-visited = No se contó el movimiento durante una visita, hasta { $until }.
reason-not-back = Esperaba volver antes de { $by }, y ningún sensor ha visto su regreso.
reason-not-back-plain = Tarda más de lo que esperaba.
reason-kept-to-bed = Hoy no ha empezado su actividad, y a esta hora ya suele estar en pie.
reason-kept-to-bed-rooms = Hoy solo ha estado en el dormitorio y el baño, y a esta hora ya suele andar por la casa.
reason-stirred = Hubo algo de movimiento a { $at }, pero solo en el mismo sitio.
reason-unwell = A { $at } dijo que se sentía mal.
reason-unwell-plain = Dijo que se sentía mal.
reason-help = Pidió ayuda.
reason-help-again = Volvió a pedir ayuda.
reason-sounded-wrong = Por algo que dijo, puede que necesite ayuda.
reason-fell = Dijo que se cayó.
reason-words = Dijo: "{ $words }".
reason-raised-by = { $by } se preocupa por { ella } y ha pedido ayuda.
reason-no-answer = Se le preguntó { $asks ->
    [1] una vez
   *[other] dos veces
} y no respondió.
reason-not-understood = Se le preguntó, y no se entendió su respuesta.
reason-not-reached = Porchlight no pudo comunicarse con { ella } para preguntarle.
reason-button = Se pulsó el botón de ayuda de { casa }{ attime }.
reason-fall = Un sensor avisó de una posible caída{ attime }.
reason-smoke = Sonó una alarma de humo{ attime }.
reason-gas = Sonó una alarma de gas{ attime }.
reason-carbon-monoxide = Sonó una alarma de monóxido de carbono{ attime }.
reason-where = Es { $place }.
reason-which = El aparato se llama { $sensor }.
reason-still-sounding = A los cinco minutos seguía sonando.
reason-said-fine = Ha dicho que está bien, pero el humo o los gases pueden causar confusión.
reason-cold = Hace menos de { $degrees } { $place } { sincetime }.
reason-hot = Hace más de { $degrees } { $place } { sincetime }.

rule-stillness = A esa hora rara vez pasa más de { $span } sin moverse.
rule-cautious = Hasta conocer sus días, basta con { $span } para preguntar.
rule-ceiling = Eso es más de { $span }.
rule-night_bathroom = De noche siempre se { lo } ve volver a la cama.
rule-night_door = No suele salir de noche.
rule-in-bed = Es más de lo que suele estar acostad{ o } sin moverse.
rule-resting = Es más de lo que suele descansar.
rule-off-mats = No está donde descansa, y en otros sitios rara vez pasa más de { $span } sin moverse.

marker-waking = Hora de levantarse
marker-kitchen = Primera vez en la cocina
marker-going_out = Hora de salir
marker-night_trips = Veces en pie de noche
marker-longest_stillness = Descanso más largo
marker-last_movement = Hora de acostarse
marker-activity = Tiempo en movimiento

seen-waking = Se levantó a { $seen }.
seen-kitchen = Llegó a la cocina a { $seen }.
seen-going_out = Salió por primera vez a { $seen }.
seen-night_trips = Se levantó { $seen } durante la noche.
seen-longest_stillness = Pasó { $seen } sin moverse.
seen-last_movement = Se acostó a { $seen }.
seen-activity = En total estuvo { $seen } en movimiento.
late-waking = A { $seen } aún no se ha levantado.
late-kitchen = A { $seen } aún no ha ido a la cocina.
late-going_out = A { $seen } aún no ha salido.
missed-waking = A { $seen } aún no se había levantado.
missed-kitchen = A { $seen } aún no había ido a la cocina.
missed-going_out = A { $seen } aún no había salido.
usual-waking = Suele levantarse a { $usual }, { $varies } antes o después.
usual-kitchen = Suele ir a { $usual }, { $varies } antes o después.
usual-going_out = Suele salir a { $usual }, { $varies } antes o después.
usual-night_trips = De noche suele levantarse { $usual } como mucho.
usual-longest_stillness = Su descanso más largo suele durar { $usual }, con un margen de { $varies }.
usual-last_movement = Suele acostarse a { $usual }, { $varies } antes o después.
usual-activity = Lo habitual es { $usual }, con un margen de { $varies }.
drift-going_out = Días que sale por semana: últimamente cerca de { $lately }, y antes { $before }.
drift-night_trips = Últimamente se levanta unas { $lately } veces por noche, y antes eran { $before }.
drift-other = { $label }: últimamente, más o menos { $lately }; antes, { $before }.

## Asking her

title-check-in = Porchlight: ¿está usted bien?
ask-hello = Hola, { $name }. Soy Porchlight.
ask-again = { $name }, soy Porchlight otra vez.
ask-how = ¿Cómo se siente?
ask-yes-or-no = Perdone, no entendí. ¿Está usted bien? Por favor, responda sí o no.
ask-need-help = ¿Necesita que pida ayuda? Por favor, responda sí o no. Si no oigo un sí o un no en unos minutos, pediré que alguien vea cómo está.
ask-all-right = ¿Está usted bien? Por favor, responda sí o no. Si no oigo un sí o un no en dos minutos, pediré ayuda.
ask-offer = ¿Aviso a { $family } de que se siente mal?
ask-offer-nobody = No hay nadie en su círculo a quien avisar. Si empeora, llame al { $number }. ¿Le parece bien?
ask-suspend-doses = ¿Suspendo los recordatorios de las dosis hasta entonces?
escape-smoke = Si hay fuego, salga ahora y llame al { $number }.
escape-gas = Salga ahora al aire libre. No toque ningún interruptor ni encienda fuego. Desde fuera, llame al { $number }.
escape-fumes = Salga ahora al aire libre y no vuelva a entrar. Desde fuera, llame al { $number }.
escape-others = Quien esté dentro debe salir al aire libre, y nadie debe entrar. Si no sabe con certeza que { named } está a salvo, llame ahora al { $number }.
how-fine = { press } 1 si está bien o 2 si necesita ayuda{ $by ->
    [call] , o responda con sus palabras.
   *[sms] {"."}
}
how-offer = { press } 3 para decir que sí, o 4 para decir que no.
how-echo = Para responder, pida a Alexa que le cuente a Porchlight cómo está usted.
how-elsewhere = Por aquí no me llega su respuesta. Por favor, responda { $ways }.
how-no-answer = Por aquí no me llega su respuesta. Si está bien, dígaselo usted a su familia. Si necesita ayuda, llame al { $number }.
how-no-taking = No puede responder a este mensaje, así que quizá se alerte también a los demás.
how-no-confirming = No puede responder a este mensaje.
how-put-through = Marque 3 para hablar con { $name }.
how-take = { press } 1 para encargarse, o 2 si ya habló con { ella }.
how-drill = { press } 1 para confirmar.
how-key = { press } { $key } para: { $label }.
button-fine = Estoy bien
button-unwell = Me siento mal
button-help = Necesito ayuda
button-tell = Sí, avisar
button-do-not-tell = No, no avisar
button-take = Me encargo yo
button-reached = Ya hablé con { ella }
button-drill = Ya llegó
button-resume = Reanuda la vigilancia
button-she-is-home = Ya está en casa
button-someone-else = Es otra persona
button-keep-data = Cancela el borrado
button-allow = Sí, acepto
button-do-not-allow = No, no acepto
button-day = Escuchar mi día
button-log-medicine = Registrar mi medicamento
button-how-is-she = ¿Cómo está?
button-false-alarm = Falsa alarma
button-helped = Recibió ayuda
button-hospital = Ha ido al hospital
button-pause-for-hospital = Pausar hasta que vuelva
button-keep-channels = Mantener el cambio
button-refuse-channels = Deshacer el cambio
button-thanks = Dar las gracias
button-ring-me = Que me llame
call-closing = Gracias. Adiós.
call-closing-question = Gracias. Si pidió ayuda, la busco ahora mismo. Si necesito preguntarle algo más, volveré a llamar.
call-who = Soy Porchlight. ¿Quién llama?
call-listening = Le escucho.
call-putting-through = Le paso con { $name }. Aviso a los demás de que usted se encarga.
call-after-put-through = Marque 2 si ya habló con { ella } y todo está bien, o 3 para intentarlo otra vez. Si no logra hablar con { ella }, llame al { $number }.
response-glad = Gracias, me alegro. Nadie más sabrá que le pregunté.
response-smoke = Si la alarma sigue sonando a { $at }, alertaré a su círculo de todos modos.
response-stands = Gracias. Queda anotado, pero no puedo cancelar esta alerta.
response-better = Aviso a { $family } de que se siente mejor.
response-glad-unasked = Me alegra saberlo.
response-all-clear = Gracias, me alegro. Aviso de que está bien a todos los que recibieron la alerta.
response-sorry = Lo siento mucho.
response-told = Ahora aviso a { $family }.
response-private = No le diré a nadie que se siente mal.
response-follow-up = Le preguntaré otra vez a { $at }. Si necesita ayuda antes, solo dígamelo.
response-no-follow-up = No podré preguntarle otra vez, porque todo se borrará a { $at }. Si no quiere eso, diga: cancela el borrado.
response-no-more = No volveré a preguntarle por eso.
response-unclear = Perdone, sigo sin entender. Si no me dice que está bien, pediré que alguien vea cómo está.
response-nothing = No entendí. Puede decirme que está bien, que se siente mal o que necesita ayuda.
response-nothing-done = No puedo hacer nada con eso, y no he avisado a nadie.
help-contacting = Estoy avisando a { $first }.
help-contacting-then = Estoy avisando a { $first }. Si no hay respuesta, avisaré a { $rest }.
help-reached = Mi mensaje ya llegó a { $reached }.
help-not-reached = No pude comunicarme con nadie. Si necesita ayuda ahora, llame al { $number }. Lo intenté con { $tried }, y seguiré intentándolo.
help-stands = Su llamada de ayuda sigue activa. Para cancelarla, diga: estoy bien.
help-alert-stands = La alerta sigue activa. Para cancelarla, diga: estoy bien.
help-how = Si necesita ayuda, diga: pide ayuda.
help-emergency = Si es una emergencia, llame al { $number }.
help-nobody = No tengo a nadie a quien avisar. Si necesita ayuda ahora, llame al { $number }.
outcome-fine = Usted dijo que estaba bien.
outcome-unwell_and_told = Usted se sentía mal, y se avisó a su familia.
outcome-private = Usted se sentía mal, y no se avisó a nadie.
outcome-withdrawn = Se retiró la pregunta.
outcome-escalated = Se alertó a su círculo.

## Alerts

title-alert = Por favor, vea cómo está { $name }
title-urgent = Urgente: { $name } puede necesitar ayuda
title-nobody = Porchlight no pudo comunicarse con nadie
title-alarm = Porchlight: está sonando una alarma
title-drill = Prueba de Porchlight
title-news = { $who ->
    [you] Porchlight
   *[other] Porchlight: { $name }
}
alert-check = Por favor, vea cómo está { $name }.
alert-urgent = Urgente: { $name } puede necesitar ayuda ahora.
alert-moved = Desde entonces ha habido movimiento en la casa.
alert-no-way-back = Ahora mismo no me llegaría una respuesta de { ella }, así que puede que haya intentado responder.
alert-again = Nadie se ha encargado de esto todavía.
alert-untaken = Nadie se ha encargado todavía.
alert-lapsed = { $by } se encargó, pero no ha dicho si habló con { named }.
alert-lapsed-own = Usted se encargó de esto. ¿Ya habló con { ella }?
alert-emergency = Si no logra hablar con { ella }, o si está herid{ o }, llame al { $number }.
alert-address = La dirección es { $address }.
alert-entry = Para entrar: { $note }
ended-fine = Fin de la alerta: { named } ha dicho que está bien.
ended-reached = Fin de la alerta: { $by } ya habló con { named }.
ended-lapsed = Nadie respondió en dos días a la alerta sobre { named }, así que se ha cerrado. Eso no significa que esté bien.
ended-false_alarm = Todo en orden: { $by } dice que la alerta por { named } fue una falsa alarma.
ended-helped = Fin de la alerta. { $by } dice que { named } necesitaba ayuda, y ya la recibió.
ended-hospital = Fin de la alerta. { $by } dice que { named } ha ido al hospital.
alert-note = { $by } escribió: "{ $words }".
ask-what-happened = ¿Qué pasó: fue una falsa alarma, recibió ayuda o ha ido al hospital?
answer-no-outcome = No ha cambiado nada. Puede contar lo que pasó en la página de alertas.
hospital-ask = ¿Pauso la vigilancia y los avisos de dosis hasta que vuelva a casa? Mientras tanto, siguen.
hospital-asked = Se pide a su familia que pause la vigilancia.
card-link = Aquí está su ficha de emergencia:
card-on-page = Su ficha de emergencia está en Porchlight.
card-words = Su ficha de emergencia: { $words }.
card-none = Aún no hay nada escrito en su ficha de emergencia.
card-readers = La ficha de emergencia se comparte con { $names }, y acompaña a una alerta urgente: como enlace o, si no se pudiera abrir, en el propio mensaje.
card-nobody = La ficha de emergencia no se comparte con nadie.
alerts-none = No ha habido alertas.
alerts-last = No hay ninguna alerta abierta. La última fue a { $when }.
alerts-open = Hay una alerta abierta desde { $when }.
answer-choose = { $who ->
    [you] ¿Qué quiere decirme?
   *[other] ¿Qué quiere decirme sobre { $name }?
}
answer-drill = Gracias. Le llegó la prueba de { casa }.
answer-which = No entendí. 1 significa que usted se encarga de la alerta de { $name }, y 2, que ya habló con { ella }.
answer-which-home = ¿A qué casa se refiere? Aún no he hecho nada. Responda { $choices }.
answer-over = Esa era una pregunta anterior sobre { casa }. Ya se cerró, así que nada ha cambiado.
answer-waited = Su mensaje llegó con retraso y quizá ya no sea válido, así que no he hecho nada. Si sigue siendo válido, envíelo otra vez.
answer-lapsed = Ese mensaje es demasiado antiguo para responderlo, así que nada ha cambiado.
answer-only-typed = Solo puedo leer texto, así que no sé qué decía eso. Por favor, escriba o use los botones de abajo.
answer-alert-over = Esa alerta terminó. No hay ninguna abierta para { $name }.
answer-new-alert = Esa alerta terminó, y hay una nueva para { $name }.
answer-other-alert = Esa no es una alerta de la que pueda encargarse, pero hay una abierta para { $name }.

## Notices

notice-alerted = No tuve respuesta suya, así que estoy pidiendo que alguien vea cómo está.
notice-alerted-anyway = Estoy pidiendo que alguien vea cómo está.
notice-alerted-help = He transmitido su llamada de ayuda.
notice-alerted-raised = Alguien de su círculo se preocupa por usted.
notice-say-fine = Si todo va bien, les avisaré cuando usted diga: estoy bien.
notice-say-fine-later = Si todo va bien una vez que pare la alarma, les avisaré cuando usted diga: estoy bien.
notice-acknowledged = { $by } se encarga de ver cómo está { named }.
notice-moving = Vuelve a haber movimiento en { casa }. Puede que no sea { ella }, así que la alerta sigue abierta hasta que alguien hable con { ella }.
notice-unwell = { $name } se siente mal y me pidió que le avisara a usted. No pidió ayuda urgente. Quizá agradezca una llamada.
notice-unwell-unsent = No pude avisar a { $member } de que se siente mal. Por favor, llame usted por teléfono.
notice-better = { $name } dice ahora que está bien.
notice-blind = Porchlight no recibe señales de { casa } desde { $since }. { $cause } No puede saber cómo está { ella }.
notice-blind-plain = Porchlight no recibe señales de { casa }. { $cause } No puede saber cómo está { ella }.
notice-seeing = Porchlight vuelve a recibir señales de { casa }.
missed-days = { $count } días
notice-unwatched = Porchlight estuvo apagado cerca de { $length }, desde { $since } hasta { $until }. En ese tiempo no pudo cuidar { casa }, dar recordatorios ni transmitir una petición de ayuda. Ya funciona de nuevo.
status-missed = Porchlight no sabe nada de lo ocurrido desde { $since } hasta { $until }.
notice-lost = Porchlight tuvo que volver a una copia anterior de sus registros. Falta lo ocurrido desde { $since } hasta { $until }. Ya funciona de nuevo. Conviene revisar lo que se cambió en ese tiempo.
lost-doses = Las dosis de ese tiempo son desconocidas: puede que ya se hayan tomado, así que no habrá recordatorio de ellas.
upkeep-disk_low = Al equipo de Porchlight le queda poco espacio. Si se llena, Porchlight no podrá cuidar { casa }.
upkeep-disk_full = El equipo de Porchlight no tiene espacio, así que no está cuidando { casa }. Por ahora, una petición de ayuda sí se envía.
upkeep-backups = Porchlight lleva un día sin poder hacer una copia de seguridad. Sigue funcionando.
upkeep-copies = Porchlight lleva un día sin poder enviar sus copias fuera del equipo. Sigue funcionando.
upkeep-clock = El equipo de Porchlight no sabe qué hora es, así que los recordatorios y las preguntas pueden llegar tarde. Puede que no tenga internet.
upkeep-how = Quien lo instaló puede ver qué hacer en su página de Estado.
notice-blind-guess = Puede que no haya luz o internet.
notice-cut-off = No llega la señal de algunos sensores de { casa }.
sensor-cut-off = no da señal, porque se cortó su conexión
sensor-ask = El detalle de cada sensor no se comparte con usted. Para verlo o configurarlos, hable con { $names }.
link-new = Conectando.
link-working = Conectado. Dispositivos encontrados: { $count }.
broker-silent = El servidor MQTT funciona, pero el puente no da señal en él.
broker-unreachable = No se puede conectar con el servidor MQTT.
broker-refused = El servidor MQTT rechaza el usuario o la contraseña de este servidor.
broker-not_allowed = Aquí no hay un servidor MQTT configurado.
assistant-silent = Home Assistant se está iniciando.
assistant-unreachable = No se puede conectar con Home Assistant.
assistant-refused = Home Assistant ya no acepta el acceso de Porchlight. Conéctelo de nuevo en la página Sensores.
assistant-not_allowed = Este servidor ya no tiene permiso para conectarse a Home Assistant.
missing-sensors = Todavía no hay ningún sensor vigilando.
missing-circle = Todavía no hay nadie a quien alertar.
missing-service = Una vía de contacto con { $names } ya no funciona, porque su servicio está desactivado o desconectado.
missing-answer = Se le puede preguntar a { named }, pero su respuesta no llegaría. { $cause } Añada una pantalla, un teléfono o un asistente de voz.
missing-member-answer = Se puede alertar a { $member }, pero su respuesta no llegaría. { $cause }
missing-loud-way = Todas las alertas van por Telegram, que puede no despertar a nadie. Añada a alguien también una llamada o ntfy.
way-interrupted = Ahora mismo no se pueden recibir respuestas { $way }.
way-refused = El servicio no deja que un teléfono responda { $way }.
way-needs_address = Para responder { $way } hace falta una dirección pública, y este servidor no la tiene.
way-one_way = No se puede responder a un mensaje { $way }.
missing-second-way = Todas las alertas pasan por Home Assistant, así que nadie se enteraría si fallara. Añada a alguien una segunda vía, como ntfy.
missing-drill = Ningún simulacro ha mostrado aún que los mensajes llegan a { $names }.
missing-details = Una alerta urgente necesita la dirección y el número de emergencias.
missing-button = No hay botón de ayuda, así que una caída puede tardar horas en notarse.
notice-new-password = Alguien pidió una contraseña nueva para su acceso a Porchlight. Si fue usted, abra este enlace antes de una hora. Si no, no haga nada.
notice-password-changed = Se cambió la contraseña de su acceso a Porchlight. Si no fue usted, avise a su familia.
notice-invites-ended = { Named } se ha hecho cargo de su casa, así que la invitación para { $names } ya no sirve. Puede dar una nueva en la página Círculo.
notice-invites-withdrawn = La invitación para { $names } ya no sirve, porque quien la dio ya no lleva la casa. Se puede dar una nueva en la página Círculo.
notice-sensor = { $sensor } en { casa } { $trouble }. Por favor, pida que lo revisen.
notice-hazard = { $sensor } en { casa } { $trouble }
notice-still-sounding = Pero la alarma sigue sonando.
notice-cold = Por favor, caliente la casa si puede. Si sigue fría dos horas más, avisaré a su familia.
notice-hot = Por favor, refresque la casa si puede. Si el calor sigue dos horas más, avisaré a su familia.
notice-climate-family = Se avisó a { $name }, y todo sigue igual. Una llamada puede ayudar.
notice-in-test = { $sensor } está en una prueba que hace { $by }. No dará ninguna alerta, como mucho hasta { $until }. Si necesita ayuda, diga: pide ayuda.
notice-tested = { $sensor } pasó la prueba: Porchlight recibió su señal.
notice-untested = { $sensor } no dio señal en la prueba. Si se activó, no confíe en él hasta que pase una prueba.
notice-channel = Los mensajes a { $member } { $channel } siguen fallando. Por favor, revise sus ajustes.
notice-paused = { $by } ha pausado la vigilancia de { casa } hasta { $until }. Mientras tanto, Porchlight no notará si algo va mal.
notice-paused-own = { $by } ha pausado la vigilancia de su casa hasta { $until }. Mientras tanto, Porchlight no notará si algo va mal.
notice-paused-doses = Mientras { ella } esté fuera, no le avisaré de las dosis sin registrar.
notice-paused-alarms = Los botones de ayuda y las alarmas siguen funcionando.
notice-resumed = Porchlight vuelve a vigilar { casa }.
resumed-empty = No parece haber nadie. Si sigue fuera, vuelva a pausarla, o la casa vacía causará una alerta.
notice-left-again = Quien entró en { casa } ha vuelto a salir, así que la vigilancia sigue en pausa.
still-open-ended = La vigilancia sigue en pausa, y también los avisos de dosis. Si está en casa, reanúdela.
alert-said-hospital = Antes { $by } dijo que había ido al hospital. Si sigue allí, la familia puede pausar la vigilancia.
done-outcome-earlier = Queda anotado para la alerta anterior. Pero hay una nueva abierta por { $name }.
done-back-in = Me alegro de que haya vuelto. No le preguntaré a la hora que dijo.
visit-unclear = Según la puerta: llegada a { $arrived }, y salida a { $left } o, como tarde, a { $later }.
notice-back = Alguien ha entrado. Si es usted, me alegra que haya vuelto. La vigilancia vuelve a empezar a { $at }. Para que empiece ahora, diga: reanuda la vigilancia.
notice-is-she-home = Alguien ha entrado en { casa } con la vigilancia en pausa. ¿Ya está { ella } en casa? Si no me dice que es otra persona, la vigilancia vuelve a empezar a { $at }.
notice-drift = Hay un cambio lento en la rutina de { named }. No es una emergencia.
notice-sudden = Hay un cambio en las noches de { named }. No es una emergencia.
sudden-call = También se le ha dicho a { ella }. Quizá agradezca una llamada.
sudden-own = No es lo habitual en usted. Si no se encuentra bien, dígamelo.
sudden-told = Aviso del cambio a { $names }, como usted ha permitido.
found-trips = Durante { $nights } noches se levantó unas { $lately } veces por noche, frente a { $before } en las semanas anteriores.
found-out = Según la puerta, salió de noche a { $at }, unos { $minutes } minutos.
found-door = Una puerta de la calle estuvo abierta varias horas de la noche, desde { $at }.
notice-door-open = Su puerta { $door ->
    [back_door] trasera
   *[other] principal
} está abierta desde { $since }. Ciérrela, salvo que la quiera abierta.
notice-open-ended = { $by } ha pausado la vigilancia de { casa }, sin fecha de fin.
open-ended-how = Hasta que { named } vuelva a casa no habrá preguntas ni avisos de dosis o planes. Cuando alguien entre en la casa vacía, preguntaré si es { ella }.
notice-pause-ending = La pausa de { casa } termina a { $until }, y la vigilancia vuelve a empezar. Si seguirá fuera, prolónguela.
notice-guests = { Named } tiene invitados hasta { $until }. Hasta entonces no se pregunta por una puerta o un movimiento de noche antes de la mañana, y no se aprende nada. Las llamadas de ayuda y las alarmas funcionan como siempre.
notice-guests-gone = { Named } ya no tiene invitados, y la vigilancia es la de siempre.
notice-moved = { Named } se ha mudado. Sus días se aprenden de nuevo, y el historial se conserva.
moved-address = Las alertas dan esta dirección: { $address }.
moved-check = Revise la dirección, cómo entrar, quién tiene llave y la habitación de cada sensor.
notice-manager = { $member } administra { casa } en Porchlight.
manager-limits = Incluye el círculo, los sensores, las pantallas y los ajustes, y todo queda en el registro. Solo { named } puede dejar que alguien vea más, o borrar, y puede retirarlo cuando quiera.
notice-manager-ended = { $member } ya no administra { casa }.
notice-added = { $by } ha añadido a { $member } a su círculo. Solo ve si todo va bien, y las alertas.
notice-new-channels = { $by } ha añadido una forma de avisarle: { $ways }. Quien la tenga recibe sus mensajes y puede responder por usted. Si no lo quería, puede deshacerlo.
notice-fewer-channels = { $by } ha quitado una forma de avisarle. Si no lo quería, puede deshacerlo.
notice-channels-refused = { $name } ha deshecho su cambio en la forma de avisarle.
rota-away = { $member } está fuera hasta { $until }, y hasta entonces se le avisa al final.
rota-duty = { $member } está de guardia la semana del lunes { $monday }{ $every ->
    [0] {""}
    [1] , y todas las siguientes
   *[other] , y luego cada { $every } semanas
}.
rota-usual = { $member } no está fuera ni de guardia.
rota-order = Por ahora, una alerta por { named } va a { $names }, en ese orden.
rota-all-away = Todos están fuera, así que quizá nadie esté cerca para ayudar.
notice-note = { $by } ha compartido una nota sobre { named }: "{ $words }".
notice-card = { $by } ha cambiado su ficha de emergencia.
notice-hello = Un mensaje de { $by }: "{ $words }"
notice-thanked = { $name } recibió su mensaje, y le da las gracias.
notice-drill = Esto es una prueba de Porchlight para { casa }. No pasa nada.
notice-drill-over = La prueba terminó.
notice-may-chat = { $by } quiere usar Telegram para los mensajes sobre usted. La empresa de Telegram podría leerlos. Nadie vería más de lo que usted ya permite. ¿Acepta?
notice-chats-allowed = { $name } ha aceptado Telegram. Ya puede añadirlo en la página Círculo.
notice-chats-refused = { $name } ha dicho que no a Telegram.
notice-chat-ended = Este chat ya no se usa para { casa }. Aquí no llegarán alertas, y no se lee lo que se escriba.
notice-call-wanted = A { $name } le gustaría que usted llamara cuando pueda. No ha pedido ayuda.
notice-call-unasked = No llegó mi mensaje para que { $member } le llame. Por favor, use su teléfono.
chat-joined = Los mensajes sobre { $name } ahora llegan aquí. Use los botones de abajo o escriba una pregunta. Puede que no se despierte con Telegram, así que mantenga una llamada o una notificación fuerte para la noche.
chat-joined-own = Hola, { $name }. Soy Porchlight. Puede responderme aquí con los botones de abajo, o escribirme. Puede que no se despierte con Telegram, así que mantenga también un teléfono o un altavoz.
notice-joined = { $member } se ha unido a su círculo.
notice-joined-own = Alguien ha iniciado sesión como usted, y ahora decide qué se comparte. Si no fue usted, avise a su familia.
notice-new-sign-in = Se reemplazó el acceso de { $member } a { casa }, y el anterior ya no sirve allí. Si fue un error, se puede reemplazar otra vez en la página Círculo.
notice-key = { $by } ha indicado que { $member } tiene llave de { casa }. En una alerta, a quien tiene llave se le dice cómo entrar.
notice-left = { $member } ya no está en el círculo.
notice-unpaired = Una pantalla de la cocina ha dejado de funcionar, porque quien la vinculó dejó el círculo o ya no administra la casa. Si aún hace falta, vuelva a vincularla.
notice-erasure = { $name } ha pedido a Porchlight que borre sus datos. Porchlight ha dejado de vigilar, y no notará si algo va mal.
notice-erasure-cancelled = El borrado está cancelado. { $watch ->
    [paused] La vigilancia de { casa } sigue en pausa.
   *[on] Porchlight vuelve a vigilar { casa }.
}
notice-erased = Porchlight está borrando todos { datos } para siempre, y ya no vigila la casa.

## Views

status-usual = Todo parece como de costumbre para { named }.
status-different = Hoy es un día distinto de lo habitual para { named }.
status-alert = Hay una alerta abierta para { named }.
status-alert-ended = Hubo una alerta antes.
status-away = { Named } salió a { $since }.
status-paused = La vigilancia de { casa } está en pausa hasta { $until }, así que Porchlight no puede saber cómo está { ella }.
status-open-ended = La vigilancia de { casa } está en pausa hasta que vuelva, así que Porchlight no puede saber cómo está.
status-guests = { Named } tiene invitados hasta { $until }, y los sensores no distinguen a una persona de otra.
status-back-by = Espera volver a entrar antes de { $at }.
board-calm = Casas donde todo parece normal: { $count } de { $total }.
board-unreadable = Casas que no se pudieron leer, y de las que no se sabe nada: { $count }.
report-seen = Días de { named } que mostraron los sensores: { $seen } de { $days }.
report-trips = El primer mes se levantó unas { $first } veces por noche, y el último { $last }.
report-counts = Cambios encontrados: { $findings }. Incidentes: { $incidents }.
report-where = La página Meses lo tiene todo, listo para imprimir.
report-alert = Una alerta a { $at }.
report-away = Fuera de casa hasta el { $date }, con la vigilancia y las dosis en pausa.
report-still-away = Fuera de casa desde entonces, con la vigilancia y las dosis en pausa.
report-moved = Mudanza.
visit-times = Según la puerta: llegada a { $arrived }, salida a { $left }, { $minutes } minutos.
visit-arrived = Según la puerta: llegada a { $arrived }, y no se vio la salida.
visit-booked = Previsto: { $plan }. { $times }
journal-shared = Queda en el diario, a la vista de { $names }. El aviso sale de día. No lanza ninguna alerta: si hace falta ayuda ahora, pídala también.
status-stopped = La vigilancia se ha detenido, porque se van a borrar { datos }.
status-no-sensors = Aún no hay sensores colocados en { casa }, así que Porchlight no puede saber cómo está { ella }.
status-blind = Ahora mismo Porchlight no recibe señales de { casa }, así que no puede saber cómo está { ella }.
status-not-seen = Porchlight no tiene señales de { named } desde que empezó a vigilar, así que aún no puede saber cómo está.
status-hazard = A { $at }: { $notice }
status-visitor = { Named } tiene visita, y los sensores no distinguen a una persona de otra.
status-cannot-tell = Ahora mismo Porchlight no puede saber cómo está { named }.
status-cannot-ask = No hay forma de comunicarse con { named }, así que no se le puede preguntar cómo está.
status-last = La última señal de { ella } fue a { $at }.
status-last-room = La última señal de { ella } fue { $place }, a { $at }.
status-learning = Porchlight aún está aprendiendo cómo es su día habitual.
sleep-unknown = Los sensores no mostraron lo suficiente para saber cómo fue la noche.
sleep-settled = { Named } se acostó a { $at }.
sleep-got-up = Se levantó a { $at }, más o menos { $span } después.
sleep-not-up = Aún no se { lo } ha visto levantad{ o }.
sleep-up-unknown = Los sensores que mostrarían si se levanta no son fiables ahora, así que no se sabe si está levantad{ o }.
sleep-trips = { $count ->
    [0] No se { lo } vio levantarse durante la noche.
   *[other] Se levantó { time-times } durante la noche.
}
sleep-in-bed = Según el sensor de la cama, estuvo acostad{ o } cerca de { $span }.
sleep-usual = Suele levantarse hacia { $at }.
rhythm-none = Los sensores no muestran horarios que se repitan la mayoría de los días.
sensor-some = Un sensor
sensor-named = El sensor llamado { $sensor }
sensor-trouble = { $sensor } { $trouble }.
sensor-troubled = { $count ->
    [1] Un sensor necesita
   *[other] { $count } sensores necesitan
} atención.
sensor-none = Todavía no hay sensores.
sensor-all-working = { $total ->
    [1] El único sensor funciona
    [2] Los dos sensores funcionan
   *[other] Los { $total } sensores funcionan
}.
sensor-working = Sensores que funcionan: { $working } de { $total }.
sensor-unplaced = { $count ->
    [1] Uno aún no tiene habitación, y no cuenta
   *[other] { $count } aún no tienen habitación, y no cuentan
} hasta tenerla.
sensor-undecided = { $count ->
    [1] Un dispositivo no cuenta hasta que alguien indique qué es
   *[other] { $count } dispositivos no cuentan hasta que alguien indique qué son
}.
sensor-not-understood = { $count ->
    [1] Un dispositivo se detecta, pero no se reconoce
   *[other] { $count } dispositivos se detectan, pero no se reconocen
}.
test-running = Púlselo o actívelo ahora. Hasta { $until } no dará ninguna alerta. Una alarma que siga sonando después cuenta como real.
test-cue = Debería parpadear o sonar en unos segundos. Si no, compruebe que el interruptor de la pared está encendido.
kind-motion = Sensor de movimiento
kind-contact = Sensor de puerta
kind-doorbell = Timbre
kind-hub = Central
kind-unknown = Sensor
kind-not_understood = No reconocido
kind-bed_mat = Sensor de cama
kind-chair_mat = Sensor de sillón
kind-radar = Radar
kind-appliance = Solo se usa a mano, como un hervidor
kind-plug = Enchufe que puede activarse solo
kind-unassigned = Sin indicar
kind-button = Botón común
kind-help_button = Botón de ayuda
kind-with-help-key = Tiene una tecla para pedir ayuda
kind-alarm = Alarma
kind-alarm-for = Alarma de { $hazards }
kind-fall = Sensor de caídas
kind-thermometer = Termómetro
kind-tracker = Teléfono o llavero de alguien
kind-her_tracker = Teléfono o llavero que { ella } siempre lleva al salir
kind-battery = Batería
kind-lamp = Lámpara
kind-chime = Avisador sonoro
alarm-smoke = humo
alarm-gas = gas
alarm-carbon_monoxide = monóxido de carbono
alarm-flood = agua
alarm-freeze = helada
alarm-temperature = calor o frío
alarm-button = ayuda
alarm-fall = caídas
needs-button = Pulsarlo no hace nada, salvo que usted indique que es el botón de ayuda.
needs-plug = Solo cuenta si usted indica que se usa a mano. Un refrigerador o un temporizador ocultaría un desmayo.
needs-tracker = Solo cuenta si se indica que { named } siempre lo lleva al salir.
needs-kind = Solo marca encendido o apagado. Indique qué es, y contará.
needs-room = No cuenta hasta que tenga una habitación.
needs-pet-proof = Una mascota podría activarlo, así que no se confía en él hasta que usted indique que no puede.
cover-nothing = Sin un sensor que funcione en alguna habitación, Porchlight no puede notar nada. Las llamadas de ayuda sí se envían.
cover-motion = Porchlight puede notar una falta de movimiento más larga de lo habitual, casi siempre en unas horas.
cover-motion-learned = Porchlight puede notar una falta de movimiento más larga de lo habitual. En esta casa espera en promedio cerca de { $span } antes de preguntar.
cover-doors = Solo con las puertas, puede tardar medio día o más en notar un problema.
cover-pets = Una mascota puede activar los sensores de movimiento, así que de día un problema puede tardar medio día o más en notarse.
cover-suspects = { $count ->
    [1] Un sensor no es fiable
   *[other] { $count } sensores no son fiables
} por la mascota. Cada habitación así puede sumar horas. Marque los que no puede activar, empezando por el baño.
cover-bed = Si { named } sale de la cama de noche y no vuelve, se le pregunta en 45 minutos como mucho, salvo que sea su costumbre.
cover-bed-unused = El sensor de la cama no { lo } ha detectado últimamente, o parece tener un peso encima, así que no se confía en él.
cover-no-bed = Sin sensor de cama, una caída de noche puede parecer sueño hasta la mañana.
cover-chair = De día, si no se mueve y no está en su sillón, se le pregunta en una o dos horas, cuando su rutina lo permite.
cover-radar = Si pasa mucho tiempo en el baño, se le pregunta entre 45 minutos y dos horas después.
cover-no-front-door = Sin sensor en la puerta principal, salir parece falta de movimiento, y no se nota una salida de noche.
cover-no-bedroom = Sin sensor de movimiento en el dormitorio, el sueño es solo una suposición.
cover-no-bathroom = Sin sensor de movimiento en el baño, no se nota si pasa mucho tiempo allí de noche.
cover-cannot = Aquí nada puede detectar esto: { $things }.
cover-never = No distingue a una persona de otra, y no sustituye a una alarma ni a los servicios de emergencia.
notices-button = Al pulsar el botón de ayuda se alerta al círculo de inmediato.
notices-fall = Si un sensor de caídas detecta una, se pregunta de inmediato, con dos minutos para responder.
notices-smoke = Si hay humo, se pregunta de inmediato. Se alerta al círculo a los dos minutos sin respuesta, o a los cinco si sigue sonando.
notices-gas = Si hay gas, se alerta al círculo de inmediato.
notices-carbon_monoxide = Si hay monóxido de carbono, se alerta al círculo de inmediato.
notices-flood = Si hay una fuga de agua, se les avisa de inmediato a { named } y a su familia.
notices-climate = El frío o el calor en una habitación se nota al cabo de una hora.
misses-button = un botón pulsado para pedir ayuda
misses-fall = una caída en el momento
misses-smoke = humo
misses-gas = gas
misses-carbon_monoxide = monóxido de carbono
misses-flood = agua
misses-climate = frío o calor en la casa
next-pet-proof = Sensores de movimiento que la mascota no pueda activar, en el baño, la cocina y la sala. Los que ya tiene pueden servir, si se colocan en alto.
next-motion = Un sensor de movimiento donde { named } pasa el día. Sin él, la falta de movimiento tarda medio día en notarse.
next-button = Un botón de ayuda para llevar puesto. Convierte horas en segundos, siempre que { named } pueda pulsarlo.
next-bed = Un sensor de cama. Con él, tras una caída de noche se pregunta en menos de una hora, y no por la mañana.
next-smoke = Una alarma de humo que avise a Porchlight, para que alguien más se entere de un incendio.
next-door = Un sensor en la puerta principal, para que salir no parezca falta de movimiento.
next-chair = Un sensor en su sillón, para preguntar antes si no se mueve en otro sitio.
next-radar = Un radar en el baño, para notar también de día si pasa mucho tiempo allí.
next-carbon-monoxide = Una alarma de monóxido de carbono que avise a Porchlight, si algo en la casa quema combustible.
hazard-tamper = indica que lo han abierto o movido. Por favor, pida que lo revisen.
hazard-flood = detecta agua. Por favor, compruébelo ahora.
hazard-freeze = detecta una temperatura de helada. Por favor, revise la calefacción.
hazard-temperature = detecta demasiado calor o demasiado frío.
hazard-carbon_monoxide = detecta monóxido de carbono.
hazard-smoke = detecta humo.
hazard-gas = detecta gas.
hazard-fault = indica una avería, y puede que no suene. Por favor, pida que lo revisen.
hazard-subscription = ya no puede avisar, porque su suscripción terminó.
trouble-offline = está desconectado, y puede que no tenga batería
trouble-silent = ha dejado de dar señal, y puede que no tenga batería
trouble-stuck = parece atascado
trouble-faulty = indica una avería
trouble-low_battery = tiene poca batería
sharing-hears = Esto se comparte con { $names }: { $level }. La respuesta ahora sería: "{ $words }"
sharing-others = Los demás ven menos. Pregunte por cualquiera de ellos por su nombre.
circle-order = En una alerta aviso a { $names }, en ese orden.
settings-now = Porchlight está en modo { $setting }.
settings-trial = En modo { $setting }, { $questions ->
    [0] no habría preguntado nada
    [1] habría preguntado una vez
   *[other] habría preguntado { $questions } veces
} en { $days } días, y habría esperado cerca de { $wait }.
settings-retention = Cada señal se guarda { $days } días.
settings-kept = Cada señal de los sensores se guarda { $days } días. Porchlight también guarda, hasta que { named } los borre, el resumen de cada día (horarios, señales por hora y habitación, y ratos sin movimiento), las preguntas, las alertas, los ajustes y el registro de accesos.
sensitivity-relaxed = tranquilo
sensitivity-balanced = equilibrado
sensitivity-watchful = atento
drill-test = { $member } { $channel }
drill-failed = Falló:
drill-waiting = Aún sin entregar:
drill-unconfirmed = Enviado, sin señal de que llegara:
drill-delivered = Entregado, pero sin confirmar:
drill-confirmed = Confirmado:
drill-unreachable = No hay forma de comunicarse con { $names }.
drill-none = Todavía no se ha hecho ninguna prueba.

## The audit log

audit-at = { $what } a { $at }{ $count ->
    [1] .
   *[other] , la última de { $count } veces.
}
audit-empty = No aparece nadie más en el registro.
audit-more = Hay más, si quiere oírlo.
audit-saw = { $by } consultó { $subject }
audit-followed = { $by } tuvo abierta { $page }
audit-password = { $by } eligió una contraseña nueva
audit-none-lately = No aparece nadie más en lo más reciente.
followed-today = la página Hoy
followed-alerts = la página Alertas
followed-rhythm = la página Rutina
followed-drill = la página Simulacro
audit-sent = { $own ->
    [1] A usted
   *[0] A { $by }
} se le envió { $what } { $channel }
audit-changed = { $by } cambió { $setting }
audit-member = { $by } cambió los ajustes de { $member }
audit-channels = { $by } cambió las vías de contacto de { $member }
audit-quiet-hours = { $by } cambió las horas de silencio de { $member }
audit-added = { $by } añadió a { $member }, que puede ver { $level },
audit-removed = { $by } quitó a { $member }
audit-invited = { $by } creó una invitación para { $member }
audit-new-sign-in = { $by } creó un código para reemplazar el acceso de { $member }
audit-sign-in-replaced = { $by } pasó a tener un acceso nuevo en lugar del anterior
audit-token = { $by } creó una clave de acceso para { $member }
audit-shared = { $by } permitió a { $member } ver { $level }{ $medicines ->
    [1] , y los medicamentos
   *[0] {""}
}
audit-paused = { $by } pausó la vigilancia (hasta { $until })
audit-open-ended = { $by } pausó la vigilancia, sin fecha de fin
audit-guests = { $by } anotó invitados (hasta { $until })
audit-guests-gone = { $by } anotó que los invitados se fueron
audit-moved = { $by } anotó una mudanza
audit-manager = { $by } nombró a { $member } para administrar la casa
audit-manager-ended = { $by } retiró a { $member } la administración de la casa
audit-card-shared = { $by } compartió la ficha de emergencia con { $member }
audit-card-unshared = { $by } dejó de compartir la ficha de emergencia con { $member }
audit-what-happened = { $by } contó lo que pasó en una alerta
audit-hello = { $by } mandó un mensaje a la pantalla de la cocina
audit-board = { $by } abrió su panel de casas, que muestra cómo va todo aquí. Esta anotación vale por cada consulta (hasta { $until })
audit-rota = { $by } cambió las ausencias o guardias de { $member }
audit-joined = { $by } se unió
audit-resumed = { $by } reanudó la vigilancia
audit-answered = { $by } respondió a Porchlight
audit-raised = { $by } dio una alerta
audit-acknowledged = { $by } se encargó de una alerta
audit-reached = { $by } habló con { named } y cerró una alerta
audit-drill = { $by } inició una prueba
audit-tested = { $by } probó un sensor
audit-chats-allowed = { $by } permitió los mensajes por Telegram
audit-chats-refused = { $by } rechazó los mensajes por Telegram
audit-put-through = { $by } llamó a { casa } a través de Porchlight
audit-listening-allowed = Se permitió escuchar a la pantalla de la cocina, que puede enviar el sonido al fabricante del navegador ({ $by })
audit-listening-stopped = La pantalla de la cocina dejó de escuchar ({ $by })
audit-talk-listening = Se permitió escuchar a la página de conversación, que puede enviar el sonido al fabricante del navegador ({ $by })
audit-stepped-out = Salida prevista hasta { $at } ({ $by })
audit-erasure = { $by } pidió el borrado
audit-erasure-cancelled = { $by } canceló el borrado
subject-status = cómo está { named }
subject-sleep = cómo pasó { named } la noche
subject-rhythm = la rutina diaria
subject-alerts = las alertas
subject-sensors = los sensores
subject-circle = el círculo
subject-settings = los ajustes
subject-sharing = lo que se comparte
subject-audit_log = este registro
subject-everything = una copia de todo
setting-home = los ajustes de la casa
setting-sensors = los sensores
setting-history = lo que se sabe de sus días, a partir de un historial
setting-ladder = el orden de los contactos
sending-check_in = una pregunta
sending-alert = una alerta
sending-follow_up = una novedad sobre una alerta
sending-notice = un aviso
sending-reminder = un recordatorio
sending-reply = una respuesta

## What was done

done-saved = Queda guardado.
done-help-button = Desde ahora, pulsarlo es pedir ayuda. Pruébelo, para asegurarse.
done-temperatures = Con menos de { $cold } o más de { $hot }, se le avisa a { named }, y luego a su familia. Con menos de { $very_cold } o más de { $very_hot }, se le pregunta a cualquier hora.
done-acknowledged = Gracias. Aviso a los demás de que usted se encarga. Dígame cuando haya hablado con { $name }, o la alerta se repetirá en 20 minutos.
done-reached = Gracias. La alerta de { $name } terminó, y aviso a todos los que la recibieron.
done-level = Desde ahora, esto se comparte con { $names }: { $level }.
done-medicines = Los medicamentos { $shared ->
    [1] se comparten
   *[0] no se comparten
} con { $names }.
done-quiet-hours = Las horas de silencio van desde { $start } hasta { $end }. Las preguntas de rutina esperan a que terminen. Sí se pregunta tras mucho tiempo sin movimiento, o si se abre una puerta de noche.
done-quiet-hours-member = Las horas de silencio van desde { $start } hasta { $end }. En ese tiempo los avisos llegan sin sonido, y se alerta antes a los demás, salvo que sea urgente.
done-no-quiet-hours = Ya no hay horas de silencio.
done-paused = La vigilancia está en pausa hasta { $until }. Las llamadas de ayuda sí se envían.
done-help-works = Las llamadas de ayuda sí se envían.
done-outcome = Gracias. La alerta de { $name } terminó, y cuento lo que pasó a quienes la recibieron.
done-channels-kept = Gracias. Se queda como está.
done-channels-refused = Está deshecho. Se le avisa como antes.
done-hello = Va a la pantalla de la cocina de { named }, a { $at }.
done-hello-later = Quizá esté durmiendo, así que saldrá en su pantalla de la cocina a { $at }.
done-thanked = Le daré las gracias a { $member } de su parte.
done-not-paused = La vigilancia no estaba en pausa. Porchlight está vigilando.
done-someone-else = Gracias. La vigilancia de { casa } sigue en pausa.
done-read-back = Esto borra para siempre todo lo que Porchlight sabe de { named }. De inmediato se deja de vigilar, de compartir y de dar recordatorios, y se avisa a su círculo. Después hay 24 horas para cancelarlo. ¿Quiere borrarlo todo?
done-erasure = Se ha dejado de vigilar, de compartir y de dar recordatorios. Todo se borrará a { $at }. Si no quiere eso, diga: cancela el borrado.
done-added = { $member } ya está en el círculo, y puede ver { $level }. Ahora indique cómo avisarle.
done-invited = La invitación para { $member } está lista para entregar. Sirve una vez, hasta { $until }.
done-new-sign-in = El código para { $member } está listo para entregar. Sirve una vez, hasta { $until }. Quien lo use reemplaza el acceso actual.
done-channels = Avisaré a { $member } { $ways }. Haga una prueba para asegurarse de que funciona.
done-chats-allowed = Los mensajes sobre usted ya pueden ir por Telegram, cuya empresa podría leerlos. Puede retirar el permiso cuando quiera.
done-chats-refused = Nada sobre usted irá por Telegram.
done-chats-ended = Ya no avisaré a { $names } por ahí.
done-chat-link = Para avisar a { $member } por Telegram, abra este enlace en ese teléfono y pulse Iniciar. Sirve una vez, hasta { $until }. Telegram puede no despertar a nadie.
done-chat-only = Hasta entonces no hay forma de comunicarse con { $member }.
done-back-by = Si no veo su regreso antes de { $at }, le preguntaré cómo está. No aviso a nadie.
done-call-asked = Estoy pidiendo a { $member } que le llame.
done-call-asked-later = { $member } está en sus horas de descanso, así que le pediré a { $at } que llame.
done-drill = Estoy enviando una prueba a todos, por todas las vías que tengo. En cinco minutos le diré qué llegó.
done-imported = { $count ->
    [0] No se aprendió ningún día nuevo. Solo se pueden importar días completos, posteriores al último que Porchlight conoce.
    [1] Se aprendió un día.
   *[other] Se aprendieron { $count } días.
}

## Refusals

refuse-resident-only = Solo { $name } puede hacer eso.
refuse-family-only = Solo { $name } o su familia pueden hacer eso.
refuse-founder-only = Solo { $name }, o quien configuró la casa, puede asignar una llave o cambiar cómo se avisa a quien la tiene.
refuse-members-only = Eso es para los demás de su círculo. Si usted está bien, solo dígamelo.
refuse-operator-only = Solo quien administra el servidor puede hacer eso.
refuse-level = { $name } solo comparte con usted su estado general. Puede preguntar cómo está.
refuse-sharing-stopped = { $name } ha dejado de compartir.
refuse-read-only = Esta conexión puede consultar, pero no cambiar nada.
refuse-not-signed-in = Para borrar de inmediato, inicie sesión en la página de Porchlight.
refuse-no-home = Usted no forma parte de ninguna casa en este Porchlight. Pida una invitación, o cree una casa en la página de Porchlight.
refuse-erasure-waiting = Eso no se haría, porque la vigilancia y los recordatorios se han detenido, y se van a borrar { datos }. Para que vuelvan a empezar, diga: cancela el borrado.
refuse-no-alert = No hay ninguna alerta abierta para { named }.
refuse-no-erasure = No hay ningún borrado pendiente, así que no hay nada que cancelar.
refuse-nobody-came = No estoy esperando saber quién entró en { casa }.
refuse-other-pause = Eso era sobre una pausa anterior. La vigilancia se pausó otra vez después, así que nada ha cambiado. Por favor, vuelva a mirar.
refuse-other-homecoming = Eso era sobre una ocasión anterior. Alguien volvió a entrar después, así que nada ha cambiado. Por favor, vuelva a mirar.
refuse-erasure-unheard = Primero debo explicarle qué significa borrar. Pídame que borre sus datos, y responda que sí antes de diez minutos.
refuse-empty = No me llegó ninguna palabra. Por favor, repítalo.
refuse-too-long = Es demasiado largo. Por favor, no pase de { $longest } caracteres.
refuse-too-many = Son demasiados. El máximo es { $most }.
refuse-unknown-name = No conozco el nombre { $given }. ¿A cuál se refiere?
refuse-which = ¿A cuál se refiere: { $choices }?
refuse-which-level = ¿Cuánto deben ver: lo esencial, la rutina diaria, o también las habitaciones?
refuse-name-taken = El nombre { $given } ya está en uso. Por favor, elija otro.
refuse-time = No entendí la hora { $given }. Dígala así: 7:30 de la mañana, o 10 de la noche.
refuse-date = No entendí el día { $given }. Puede decir hoy, mañana, un día de la semana o una fecha completa.
refuse-past = Esa hora ya pasó. ¿Para cuándo es?
refuse-zone = No conozco la zona horaria { $given }. Indique una como Europe/Madrid o America/Mexico_City.
refuse-room = No conozco la habitación { $given }. Conozco estas: dormitorio, baño, cocina, salón, comedor, pasillo, despacho, puerta principal, puerta trasera, otra y exterior.
refuse-sensor-kind = Por las señales que envía, { $given } no puede ser eso. La lista de sensores muestra qué puede ser.
refuse-not-reversible = { $given } no es un sensor de encendido y apagado, así que no se puede invertir.
refuse-not-a-lamp = { $given } no es una lámpara ni un avisador sonoro.
refuse-test-in-alarm = Está sonando una alarma, así que no se puede probar nada hasta que pare.
refuse-temperature = Cada límite debe estar entre 0 y 45 °C, es decir, entre 32 y 113 °F. Si los suyos están en Fahrenheit, indíquelo.
refuse-temperature-order = Los límites deben subir en este orden: mucho frío, frío, calor, mucho calor.
refuse-sensitivity = ¿Qué modo prefiere: tranquilo, equilibrado o atento?
refuse-usual-hours = Entre acostarse y levantarse debe haber de 3 a 16 horas. Por favor, revise las dos horas.
refuse-retention = Las señales se pueden guardar entre 7 y 365 días.
refuse-pause-length = Una pausa puede durar de un minuto a 30 días o, si dice el último día, hasta un año. ¿Cuánto debe durar?
refuse-pause-end = Me falta saber cuántas horas. O dígame cuándo termina, por ejemplo el domingo.
refuse-pause-later = Una pausa empieza en el acto, y no se puede dejar para más tarde. Pídala ese mismo día.
refuse-pause-twice = Indique las horas o cuándo termina, pero no las dos cosas.
refuse-guests-length = Los invitados se pueden anotar por tres meses como mucho, y se puede renovar.
refuse-away-length = Se puede anotar una ausencia de un año como mucho.
refuse-duty-weeks = Una semana de guardia necesita uno de sus días, y puede repetirse cada 1 a 8 semanas.
refuse-resident-rota = Eso es para un miembro del círculo. Si quien se va es { named }, pause la vigilancia.
refuse-which-manager = ¿A qué miembro se refiere?
refuse-manager-here = Solo se puede nombrar a quien administre desde su propia sesión. Puede retirarlo desde cualquier sitio.
refuse-add-more = Solo { $name } puede dejar que alguien vea más que lo esencial, o más que usted. Puede añadirle con lo esencial.
refuse-sees-more = { $member } ve más que usted, así que solo esa persona o { $name } puede cambiar cómo se le avisa o cómo entra.
refuse-her-channels = { $name } debe poder enterarse y deshacerlo. Añada primero la forma nueva, y quite la anterior cuando responda, o pasado un día.
refuse-card = { $name } no ha compartido con usted su ficha de emergencia.
refuse-long-view-off = { $name } mantiene en privado el historial de sus meses.
refuse-report-days = Un informe puede abarcar de 1 a 3660 días.
refuse-notes-off = Las notas compartidas están desactivadas en { casa }, así que no se guardó nada. Puede escribirla sin compartirla.
refuse-hello-own = Eso es para que su círculo le mande un mensaje. Usted puede pedir que alguien le llame.
refuse-hellos-off = { $name } ha desactivado los mensajes en su pantalla.
refuse-no-screen-for-hello = { $name } no tiene pantalla en la cocina, o no está en casa, así que el mensaje no se envió.
refuse-emergency-number = { $given } no es un número que se pueda marcar. Indique uno como 112 o 911.
refuse-page = No conozco esa página del registro. Pida el registro desde el principio.
refuse-second-resident = Cada casa tiene un solo residente. ¿Esta persona es familiar o ayudante?
refuse-remove-resident = No se puede quitar a quien vive en la casa. Para dejar Porchlight, borre la casa.
refuse-last-manager = Entonces nadie podría iniciar sesión y ocuparse de esta casa. Primero invite a { $name } o a otro familiar, y espere a que se una.
refuse-share-with-self = Quien vive en la casa siempre lo ve todo. ¿A qué otra persona se refiere?
refuse-empty-circle = Todavía no hay nadie en el círculo.
refuse-already-member = Usted ya está en el círculo de esta casa.
refuse-joined = { $member } ya se unió. Si ya no puede iniciar sesión, reemplace su acceso. Se avisará a esa persona y a { $name }.
refuse-invite = Esa invitación es incorrecta, ya se usó o ha vencido. Por favor, pida una nueva.
refuse-ticket = Este enlace ya no sirve.
refuse-claim-taken = Esa cuenta o ese teléfono ya pertenece a otra casa.
refuse-phone = No puedo usar { $given } como número de teléfono. Indíquelo con el código del país, por ejemplo +1 202 555 0143.
refuse-channel = No puedo usar esa vía. { $cause }
refuse-channel-off = Este servidor no está configurado para enviar por { $given }. Quien lo administra puede activarlo.
refuse-chat-consent = Telegram es un servicio externo, así que necesita { permiso }, que aún no se ha dado. { Named } puede darlo en la página Privacidad, o pidiendo a Alexa que permita Telegram.
refuse-chat-asked = Telegram es un servicio externo, así que necesita { permiso }. Se lo estoy pidiendo. Añádalo de nuevo cuando haya aceptado.
refuse-chat-link = Este enlace ya se usó, o es demasiado antiguo. Por favor, pida uno nuevo.
refuse-chat-taken = Este chat ya es de otra persona de esa casa. Abra el enlace en el teléfono de la persona a quien va dirigido.
refuse-done-already = Eso ya está hecho.
refuse-back-by-length = Puede ser de cinco minutos a doce horas. Para más tiempo, pause la vigilancia.
refuse-back-by-unwatched = Ahora no estoy vigilando, así que no sabría cuándo vuelve. No ha cambiado nada.
refuse-no-way-to-ask = No tengo forma de pedir a { $given } que le llame.
refuse-share-more-here = Desde aquí solo puedo compartir menos, y eso no lo haría. Para compartir más, inicie sesión en un teléfono o un ordenador.
refuse-speaker-for-member = Un altavoz de la casa solo puede avisar a quien vive en ella.
refuse-no-channels = Todavía no se puede avisar a nadie. Primero indique cómo avisarles.
refuse-no-channel = Esa vía de contacto ya no existe.
refuse-drill-running = Ya hay una prueba en marcha. Termina en cinco minutos como mucho.
refuse-attempts = Son demasiados intentos. Por favor, espere 15 minutos.
refuse-password = Por favor, elija una contraseña de 10 a 200 caracteres.
refuse-login-taken = Ese nombre de usuario ya está en uso. Inicie sesión con él, o elija otro.
refuse-sign-in = El nombre y la contraseña no coinciden.
refuse-no-login = Nadie inicia sesión con ese nombre.

## More words

time-full-date = { weekday } { $day } de { month }
time-year = { $day } de { month } de { $year }
time-date-with-year = el { $date }
word-or = { $first } o { $last }
word-there-are-more = Hay { $count ->
    [1] uno
   *[other] { $count }
} más.
word-you-object = usted
word-someone = alguien
word-something = un artículo privado
word-withheld = He omitido algo, porque no puedo dar consejos médicos.
repeat-daily = todos los días
repeat-weekdays = de lunes a viernes
repeat-weekly = cada semana
repeat-fortnightly = cada dos semanas
repeat-monthly = cada mes
repeat-yearly = cada año
repeat-days = cada { $count } días
repeat-weeks = { $count ->
    [1] cada semana
   *[other] cada { $count } semanas
}
repeat-on-off = { $on } días sí y { $off } no
repeat-months = { $count ->
    [1] cada mes
   *[other] cada { $count } meses
}, el día { $day }
repeat-nth = el { $nth ->
    [1] primer
    [2] segundo
    [3] tercer
    [4] cuarto
   *[other] último
} { weekday } de cada mes
repeat-other = y en otras fechas
role-family = de la familia
role-helper = ayudante
refuse-when = No entendí cuándo es "{ $given }". Dígalo así: mañana a las 4 de la tarde, o el 3 de marzo a las 10 de la mañana.
refuse-what-time = ¿A qué hora?
refuse-am-or-pm = ¿{ $given } de la mañana, o { $given } de la tarde o la noche?
refuse-day-or-month = { $given } se puede leer de dos maneras. ¿A qué mes se refiere?
refuse-wrong-weekday = En "{ $given }", esa fecha cae en otro día de la semana. ¿A qué día se refiere?
refuse-which-week = ¿Cuál es? Por ejemplo, el segundo martes de cada mes, o cada dos semanas el martes.
refuse-which-night = Eso es después de medianoche. ¿Qué día de la semana es ya?
refuse-which-year = "{ $given }" ya pasó este año. ¿A qué año se refiere?
refuse-how-often = ¿Qué días se repite?
refuse-one-series = Son dos series. Añádalas de una en una, por favor.
refuse-weekday = No conozco el día de la semana { $given }. ¿A qué días se refiere?
refuse-no-outside = Este servidor no puede consultar eso.

## Medicines

medicines-none = Todavía no hay medicamentos guardados.
medicines-none-now = Ahora no hay ningún medicamento en el horario.
medicine-line = { $medicine }, { $schedule }.
medicine-times = a { $times }, { $days }
medicine-as-needed = cuando haga falta
medicine-start = empieza { $day }
medicine-end = termina { $day }
medicine-next = próxima dosis { $day }
medicine-counted = contando desde el { $date }
medicine-gone = Esto deja de tocar { $day }: { $medicines }
medicine-kept = Esto sigue igual: { $medicines }
medicine-none-after = Después de ese último día ya no toca { $medicine }.
medicine-as-well-or-instead = Aún no he guardado nada. Esto ya está: { $old } Esto es nuevo: { $new } ¿Es además, o en su lugar?
medicine-as-well = Además
medicine-instead = En su lugar
medicine-heard = Entendí esto: { $medicines }
medicine-unsaved = Aún no he guardado nada.
medicine-save = ¿Lo guardo?
medicine-stopped = { $medicine } ya no está en el horario.
medicine-no-caregiver = Los medicamentos no se comparten con nadie a quien yo pueda avisar, así que nadie más sabrá si una dosis queda sin registrar.
dose-at = { $names } de { $at }
dose-line = { $medicine } de { $at }: { $note }
dose-reminder = { $name }, es la hora de su dosis de { $medicines }. Avíseme cuando la haya tomado.
how-dose = { press } 5 para registrarla, o 6 para que se lo recuerde en media hora.
button-log = Ya la tomé
button-snooze = En media hora
dose-missed = { $name } tiene sin registrar: { $doses }. Puede que haya tomado la dosis y no lo haya dicho, así que pregúntele primero.
dose-missed-own = Tiene sin registrar: { $doses }. Si ya tomó la dosis, solo dígamelo.
dose-stands = No ha cambiado nada en { $medicine }. { $entry }
dose-was-missed = No se registró a tiempo: { $doses }.
dose-entry = Registrada a { $at } por { $by }{ $late ->
    [0] .
    [1] , con un minuto de retraso.
   *[other] , con { $late } minutos de retraso.
}
dose-entry-afterwards = Registrada después por { $by }, tomada a { $at }{ $late ->
    [0] .
   *[other] , con { $late } minutos de retraso.
}
dose-taken-at = Se tomó a { $at }.
dose-alert-over = La alerta queda cerrada.
dose-entry-skipped = Marcada como omitida a { $at } por { $by }.
dose-entry-suspended = Suspendida durante una pausa.
dose-entry-unknown = Desconocida: se perdieron los registros de ese momento. Puede que se haya tomado.
doses-unknown = Desconocidas, puede que se hayan tomado: { $doses }.
week-unknown = Desconocidas, porque se perdieron registros: { $count }.
dose-upcoming = Más tarde.
dose-due = Toca ahora.
dose-not_logged = Sin registrar.
dose-logged = He registrado { $doses }.
dose-skipped = He marcado como dosis omitida: { $doses }.
dose-logged-now = He registrado { $medicine } a { $at }.
dose-logged-extra = He registrado una dosis adicional de { $medicine }.
dose-extra = Se registró una dosis adicional de { $medicine } para { $name } a { $at }.
dose-extra-undone = La dosis adicional de { $medicine } de { $name } de { $at } se ha quitado del registro, por ser un error.
dose-whether = Aún no he registrado nada. ¿Era { $doses }?
medicine-soon-again = Atención: la última dosis se registró a { $last }, y la siguiente toca ya a { $next }.
medicine-alike = Atención: { $medicine } también está en el horario, y se recordarán los dos.
dose-telling = Ahora aviso a { $names }.
dose-ask-pharmacist = Yo no puedo decir si eso importa, pero un farmacéutico o un médico sí.
dose-alert-closed = Son { $late } minutos después de su hora, y la alerta queda cerrada.
dose-already = Ya tengo anotada una dosis de { $medicine }. { $entry } No he añadido nada. ¿De verdad hubo una segunda dosis?
dose-which = ¿De qué hora era la dosis: { $choices }?
dose-snoozed = A { $at } volveré a recordar esto: { $doses }.
dose-undone = He quitado el registro de { $medicine } de { $at }.
doses-due = Toca ahora: { $doses }.
doses-not-logged = Sin registrar: { $doses }.
doses-upcoming = Medicamentos: { $doses }.
week-doses = { $due ->
    [0] No tocó ninguna dosis en los últimos siete días.
   *[other] Dosis registradas en los últimos siete días: { $logged } de { $due }.
}
week-late = Registradas con retraso: { $count }.
week-skipped = Omitidas: { $count }.
week-not-logged = Sin registrar: { $count }.
week-extra = Fuera del horario: { $count }.
week-as-needed = Cuando hizo falta: { $count }.
week-rhythm = Días vigilados en que siguió su rutina habitual: { $usual } de { $watched }.
week-unwatched = Esta semana no se vigiló ningún día completo.
week-alerts = Hubo { $count ->
    [1] una alerta
   *[other] { $count } alertas
}.
done-doses-go-on = Los recordatorios de las dosis continúan.
done-doses-suspended = Los recordatorios de las dosis también quedan suspendidos.
refuse-medicines = { $name } no comparte con usted la información de sus medicamentos.
refuse-advice = Eso parece un consejo médico, y no puedo darlo ni repetirlo. Indique solo el nombre, o lo que dice la etiqueta.
refuse-no-medicine-named = ¿Qué medicamento es, y cuándo toca?
refuse-medicine-twice = { $given } aparece dos veces. Indíquelo una vez con todas sus horas, o dé un nombre distinto a cada concentración.
refuse-dose-times = ¿A qué horas toca { $given }? ¿O es solo cuando haga falta?
refuse-dose-days = ¿Qué días de la semana toca { $given }?
refuse-first-dose = ¿En qué fecha es la próxima dosis de { $given }, para contar desde ahí?
refuse-directions = No entendí "{ $given }". ¿Puede dar las indicaciones otra vez con otras palabras? Ponga cada medicamento en su línea, y un nombre poco común entre comillas.
refuse-each-dose = ¿Qué días corresponden a cada cantidad de { $given }? Ponga cada cantidad en su línea, con su nombre, días, horas y fechas.
refuse-stage-end = ¿Cuándo cambia la cantidad de { $given }? Dé las indicaciones otra vez, con los días que dura cada cantidad.
refuse-course = El último día de { $given } es anterior al primero, o ya pasó. Por favor, revise las fechas.
refuse-two-doses = { $given } tendría dos dosis a las { $at } el mismo día. Indique una sola cantidad para esa hora, o días distintos para cada una.
refuse-cycle = No puedo guardar esos días para { $given }. Indique días de la semana, o un intervalo de hasta un año en días o en meses, y solo una de esas cosas. Los días seguidos deben ser menos que el intervalo.
refuse-never-due = { $given } no tocaría ningún día entre esas fechas. Revise los días y las fechas.
refuse-other-regimen = El horario de { $given } ha cambiado desde entonces, así que no se hizo nada. Mire otra vez.
refuse-other-dose = Esa dosis ya no está en el horario, o es de hace más de una semana, así que no se cambió nada. Mire otra vez.
refuse-too-early = Es demasiado pronto para esa dosis de { $given }, así que no se registró nada. Una dosis anterior se puede registrar en su propio día.
refuse-taken-at = Esa hora aún no ha llegado, o es de hace más de una semana. ¿Cuándo se tomó?
refuse-no-dose-due = Ahora mismo no toca ninguna dosis.
refuse-no-dose-at = No toca ninguna dosis a esa hora ({ $given }). ¿A cuál se refiere?
refuse-dose-off-schedule = No toca ninguna dosis de { $given } por entonces. Si de verdad hubo una, confírmelo y la registraré como adicional.
refuse-snoozed = Ese recordatorio ya se aplazó una vez, y no se puede aplazar más.
refuse-nothing-to-undo = No se ha registrado nada de eso en el último día.
refuse-other-entry = El registro de { $given } ha cambiado desde entonces, así que no se hizo nada. Por favor, vuelva a mirar.

## The day

day-briefing = { $ahead ->
    [0] Hoy es
    [1] Mañana es
   *[other] Para el
} { $day }. { $rest }
day-clear = No hay nada previsto.
day-appointments = En la agenda: { $plans }.
day-reminders = Recordatorios: { $plans }.
day-visitors = Visitas previstas: { $plans }.
day-no-appointments = No hay citas próximas.
day-no-reminders = No hay recordatorios.
plan-at = { $title } a { $when }
plan-on = { $title } { $when }
plan-added = He añadido: { $plan }.
plan-visit-added = Visita prevista: { $plan }.
plan-reminder-added = El recordatorio está listo: { $plan }.
plan-held = Eso cae en sus horas de silencio, así que llegará a { $at }.
plan-completed = Marcado como hecho: { $plan }.
plan-cancelled = Se canceló: { $plan }.
plan-moved = Ahora queda así: { $plan }.
plan-reminder = Un recordatorio, { $name }: { $title }.
plan-no-visitor = Había una visita prevista en { casa } a { $at }: { $title }. No se ha visto llegar a nadie.
plan-imported = { $count ->
    [0] El calendario no tiene citas nuevas.
    [1] Se añadió una cita.
   *[other] Se añadieron { $count } citas.
}
plan-import-outings = Tomado como salida, así que se cuenta con que la casa esté quieta: { $titles }.
plan-import-visits = Tomado como visita: { $titles }.
plan-import-neither = Tomado como algo en casa, que no cambia la vigilancia: { $titles }.
plan-import-long = La vigilancia cuenta con un día como mucho, así que páusela para: { $titles }.
plan-import-changed = Cambiado por el calendario: { $titles }.
plan-import-overruled = Se movió o canceló aquí, pero el calendario lo cambió después, y eso es lo que vale: { $titles }.
plan-import-kept = Entradas cambiadas aquí, que se quedan como las dejó: { $count }.
plan-import-outdated = Entradas de las que ya hay aquí una versión más nueva: { $count }.
plan-import-left-out = Dejé fuera lo que no pude usar. { $causes }
plan-subscribed = Volveré a consultarlo cada tres horas.
plan-unsubscribed = Ya no consulto el calendario { $calendar }.
plan-calendar-failing = No se puede leer el calendario { $calendar } desde { $since }, así que las citas pueden no estar al día. { $cause }
plan-lasting = { $start }, y termina: { $end }
effect-outing = Cuenta como salida, así que se contará con que la casa esté quieta.
effect-visit = Cuenta como visita, así que avisaré si no viene nadie.
effect-at_home = Cuenta como algo en casa, y no cambia la vigilancia.
plan-which-kind = Aún no he añadido nada. ¿Es una salida, una visita o algo en casa? Eso cambia cómo se vigila la casa.
option-outing = Salida
option-visit = Visita
option-at_home = En casa
plan-only-this = Las demás fechas siguen igual.
plan-exceptions-lost = Las fechas posteriores que se movieron o cancelaron una a una siguen ahora los días nuevos.
refuse-which-date = "{ $given }" puede ser el próximo, o el que cae cerca de su fecha actual. ¿Qué fecha es?
refuse-other-plan = Eso no está en la agenda ese día, o ya no, así que no se cambió nada. Mire otra vez.
refuse-kind = Una cita no puede pasar a ser un recordatorio. ¿Es una salida, una visita o algo en casa?
refuse-no-subscription = No se está consultando ningún calendario.
plan-feed-on = El enlace del calendario está listo. Cualquiera que lo tenga puede leer las citas, y los enlaces anteriores ya no sirven.
plan-import-dropped = Quitado, porque ya no está en el calendario: { $titles }.
plan-feed-off = El enlace del calendario está desactivado.
journal-written = Queda anotado en el diario.
journal-empty = Todavía no hay nada en el diario.
journal-line = A { $at }, { $kind } de { $person }.
journal-visit = una visita
journal-call = una llamada
journal-note = una nota
visits-written = Según el diario, { $day } hubo visita de { $names }.
visits-none-written = Según el diario, { $day } no se anotó ninguna visita.
visits-doorbell = El timbre sonó a { $times }.
visits-door = Un sensor detectó que se abrió una puerta exterior a { $times }.
visits-cannot-tell-who = Los sensores no pueden saber quién era.
visits-doors-shut = Los sensores no detectaron que se abriera ninguna puerta exterior.
visits-unseen = Los sensores no pueden saber si vino alguien.
helper-line = { $member } es { $role }{ $key ->
    [1] , y tiene llave.
   *[other] .
}
helper-phone = El número es { $phone }.
helper-how = Para que les avise ahora, diga: pide ayuda.
refuse-length = Puede durar de 5 minutos a 16 horas. ¿Cuánto dura?
refuse-journal = ¿Qué anoto, o quién era?
refuse-calendar = No puedo usar ese calendario. { $cause }
refuse-no-calendar = Por favor, indique un archivo de calendario o su dirección.

## The pantry and deliveries

stock-none = { $item } (no queda)
stock-days = { $item } (queda para { $count ->
    [0] menos de un día
    [1] un día
   *[other] { $count } días
})
stock-some = { $item } ({ $amount })
stock-some-expired = { $item } ({ $amount }, y { $expired } ya vencido)
stock-all-expired = { $item } ({ $amount }, ya vencido)
pantry-added-expiry = Lo añadido { $expiry }.
pantry-uncounted = En esa unidad no puedo descontar las dosis. Para eso, indíquelo en la unidad de la dosis, por ejemplo pastillas.
list-booked = { $item } (ya encargado)
stock-expires = vence { $day }
stock-expired = venció { $day }
pantry-holds = En casa hay: { $items }.
pantry-empty = Todavía no hay nada anotado en la despensa.
pantry-low = Queda poco de esto: { $items }.
pantry-nothing-low = No se está acabando nada de lo que tengo anotado.
pantry-expiry = { $item }: { $expiry }.
pantry-nothing-expiring = Nada vence { $count ->
    [0] hoy
    [1] de aquí a mañana
   *[other] en los próximos { $count } días
}.
pantry-added = Añadido. Ahora en casa: { $item }.
pantry-left = Anotado. Ahora en casa: { $item }.
pantry-out = Ya no hay { $item }. ¿Lo pongo en la lista de compras, para comprar más?
pantry-out-listed = Anotado: ya no hay { $item }. Está en la lista de compras.
pantry-removed = Ya no llevo la cuenta de { $item }.
pantry-nudge = Le queda poco de esto: { $items }. Puedo ponerlo en la lista de compras, o buscar un horario de entrega.
list-holds = En la lista de compras: { $items }.
list-empty = La lista de compras está vacía.
list-added = He puesto { $item } en la lista de compras.
list-removed = He quitado { $item } de la lista de compras.
meal-ready = Hay de todo para hacer { $meal }.
meal-uses-up = Hay de todo para hacer { $meal }, y así se aprovecha esto: { $items }.
meal-lacking = Para hacer { $meal }, compre { $item }.
meal-none = Aún no tengo ninguna comida que sugerir. Dígame algunas cosas que haya en la cocina.
delivery-window = { $day } entre { $start } y { $end }
delivery-slot = { $window } con { $by }
delivery-slots = Esta semana hay { $count ->
    [1] un horario libre
   *[other] { $count } horarios libres
}. ¿Le viene bien { $first }?
delivery-no-slots = No hay horarios de entrega libres en los próximos siete días.
delivery-no-offers = Nadie ha ofrecido aún un horario de entrega. Puede hacerlo un familiar, un ayudante o una tienda.
delivery-proposal = ¿Le pido a { $by } que traiga { $items } { $window }? No se reserva nada hasta que usted responda que sí.
delivery-booked = Reservado. Le estoy pidiendo a { $by } que traiga { $items } { $window }.
delivery-booked-shop = Le estoy pidiendo a { $by } que traiga { $items } { $window }. Es solo una solicitud, y la tienda no la ha confirmado.
delivery-expected = Se le ha pedido a { $by } que traiga { $items } { $window }.
delivery-request = ¿Podría llevarle { $items } a { $name } { $window }?
delivery-not-needed = { $name } ya no necesita { $items } { $window }.
delivery-cancelled = Se canceló la entrega de { $items } con { $by }, { $window }.
delivery-off = { $by } ya no puede traer { $items } { $window }.
delivery-unsent = No llegó mi mensaje a { $by } sobre la entrega de { $items } { $window }. Por favor, avísele usted.
delivery-offered = { $by } puede traer cosas { $when }.
delivery-withdrawn = { $by } ya no ofrece horarios de entrega. Lo reservado se mantiene.
delivery-withdrawn-one = { $by } ya no se ofrece a traer cosas { $when }. Lo ya reservado sigue en pie.
delivery-clash = Atención: se pidió a { $by } que traiga { $items } { $window }, cuando puede que no haya nadie en casa.
delivery-shop-added = Con cada reserva, { $by } recibirá { $who ->
    [you] su nombre, su dirección
   *[other] el nombre y la dirección de { $name },
} y los artículos. Ahora indique cuándo hace entregas.
weather-outlook = En { $place }, { $day }: { $conditions }, de { $low } a { $high } grados { $fahrenheit ->
    [1] Fahrenheit
   *[other] centígrados
}.
weather-safe = Parece un día seguro para una entrega.
weather-caution = La entrega debería ser posible, pero con cuidado: se prevé { $why }.
weather-unsafe = No es un día seguro para una entrega: se prevé { $why }.
weather-clear = cielo despejado
weather-cloud = cielo nublado
weather-fog = niebla
weather-rain = lluvia
weather-snow = nieve
weather-storm = tormenta
weather-ice = lluvia helada
weather-frost = helada
weather-gale = viento fuerte
weather-heat = calor
weather-heavy-rain = lluvia intensa
weather-heavy-snow = nevada intensa
weather-no-place = No tengo el pronóstico, porque no sé en qué localidad está la casa. ¿Cuál es?
weather-unknown-place = No tengo el pronóstico, porque no encontré ese lugar. Pruebe con una localidad cercana.
weather-out-of-range = No tengo el pronóstico de ese día. Solo abarca hoy y los próximos 15 días.
weather-unavailable = Ahora no tengo el pronóstico, porque el servicio del tiempo no lo dio.
refuse-amount = No puedo usar esa cantidad. ¿Cuántos son, o cuánto es?
refuse-unit = Cuento { $given } en { $unit }. ¿Cuánto es, contado así?
refuse-unit-pieces = Cuento { $given } de uno en uno. ¿Cuántos son?
refuse-expiry-date = No entendí la fecha "{ $given }". Dígala como 3 de marzo de 2028, o marzo de 2028.
refuse-day-or-year = En { $given }, ¿el segundo número es un día o un año? Ponga el año entero, como en 03/2028.
refuse-only-kinds = No tengo nada que se llame solo { $given }. ¿Se refiere a: { $choices }?
refuse-not-listed = { $given } no está en la lista de compras.
refuse-unlisted-already = Eso ya se quitó de la lista, así que no se cambió nada.
refuse-other-row = La cuenta de { $given } ha cambiado desde entonces, así que no se hizo nada. Mire otra vez.
refuse-other-offer = Ese horario ya no se ofrece, así que no se cambió nada.
refuse-expiry = Puede vencer entre hoy y dentro de diez años. ¿Cuándo vence?
refuse-not-stocked = No tengo { $given } en la despensa. Puede añadirlo ahí, o a la lista de compras.
refuse-unknown-item = No conozco { $given }. Póngalo primero en la lista de compras, y pídalo otra vez.
refuse-which-item = ¿Qué hay que traer?
refuse-unknown-slot = No se ofrecen entregas a esa hora. Pregúnteme por los horarios libres.
refuse-slot-past = Ese horario de entrega ya pasó. Pregúnteme por los horarios libres.
refuse-slot-taken = Ese horario de entrega está ocupado. Pregúnteme por los horarios libres.
refuse-slot-order = Un horario de entrega debe terminar después de empezar, y el mismo día.
refuse-offer-overlap = Eso coincide con un horario que ya se ofrece. Retire primero los horarios anteriores.
refuse-no-delivery = Esa entrega no está reservada.
refuse-who-brings = ¿Quién traería las cosas?
refuse-shop-channel = A una tienda se le avisa por correo electrónico o por webhook.
refuse-medicine-delivery = { $name } no comparte la información de sus medicamentos con esa persona o tienda, así que solo { ella } puede pedirle que traiga uno.
subject-medicines = los medicamentos
subject-week = el resumen de la semana
subject-report = el historial de sus meses
subject-card = su ficha de emergencia
subject-day = el plan del día
subject-appointments = las citas
subject-reminders = los recordatorios
subject-journal = el diario
subject-visitors = quién ha venido
subject-pantry = la despensa
subject-shopping_list = la lista de compras
subject-deliveries = las entregas
setting-medicines = los medicamentos
setting-doses = el registro de las dosis
setting-appointments = las citas
setting-reminders = los recordatorios
setting-feed = el enlace del calendario
setting-card = la ficha de emergencia
setting-journal = el diario
setting-pantry = la despensa
setting-shopping_list = la lista de compras
setting-deliveries = las entregas
sent-calendar_feed = Una aplicación de calendario leyó las citas por el enlace
sent-weather = Se consultó al servicio del tiempo por una localidad
sent-language_model = Se pasó una solicitud al modelo de lenguaje
# The kitchen screen
channel-screen = en la pantalla de la cocina
subject-walk_test = qué sensores se activaban, en un recorrido de prueba
done-pairing = En la tableta, abra la página de la pantalla de este servidor y escriba el código. Sirve una vez, hasta { $until }.
refuse-pairing = Ese código es incorrecto, ya se usó o ha vencido. Por favor, pida uno nuevo.
