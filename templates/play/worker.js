{% load static %}self.APP = {{ app|safe }};
importScripts("{% static 'play/offline/worker.js' %}");
